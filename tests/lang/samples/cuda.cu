// A kernel.
__global__ void scale(float* data) {
  printf("%d\n", threadIdx.x);
}
