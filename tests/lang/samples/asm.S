#include <asm/linkage.h>
#define STEP 4
# it's a comment
.macro save reg
	push \reg
.endm
ENTRY(cpu_switch)
	mov r0, #1 @ it's ARM
.Lloop:	cmpb $'"', %al // a quote
	ret
helper:
	.ascii "a;b" ; done
	.type helper, @function
