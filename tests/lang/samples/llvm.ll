; it's a module
%struct.Pair = type { i32, i32 }
@text = constant [3 x i8] c";\5C\"
declare i32 @puts(ptr)
define { i32, i1 } @add.checked(i32 %a) {
entry:
  ret { i32, i1 } zeroinitializer ; done
}
define void @select() {
  ret void
}
