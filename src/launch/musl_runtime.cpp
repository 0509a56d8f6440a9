// What strings and vectors need from libstdc++, which is built for glibc and so cannot be linked with musl.
#include <cstdlib>
#include <new>
#include <string>

void* operator new(std::size_t size) {
  void* room = std::malloc(size);
  if (room == nullptr) std::abort();
  return room;
}

void operator delete(void* room) noexcept { std::free(room); }
void operator delete(void* room, std::size_t /*size*/) noexcept { std::free(room); }

// Its headers declare these. Nothing in `descry` catches an exception, so they end it as one would.
// NOLINTBEGIN(bugprone-std-namespace-modification, modernize-avoid-variadic-functions)
void std::__throw_bad_alloc() { std::abort(); }
void std::__throw_bad_array_new_length() { std::abort(); }
void std::__throw_length_error(const char* /*reason*/) { std::abort(); }
void std::__throw_logic_error(const char* /*reason*/) { std::abort(); }
void std::__throw_out_of_range_fmt(const char* /*reason*/, ...) { std::abort(); }
// NOLINTEND(bugprone-std-namespace-modification, modernize-avoid-variadic-functions)
