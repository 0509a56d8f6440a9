#map = affine_map<(d0) -> (d0)>
module @kernels {
  func.func private @add(%a: i32) -> i32 {
    %0 = "test.op"(%a) : (i32) -> i32 // it's generic
    return %0 : i32
  }
}
