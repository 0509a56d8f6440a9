#include <sys/types.h> // after
#  include "a//b.h"
#define TWICE(x) \
  ((x) * 2) /* in a macro */
// continued \
still a comment
static const char *path = "a\"b\\", quote = '\'';
#error don't stop here
int count(int class) {
  return puts("one \
two") + L'x';
}
