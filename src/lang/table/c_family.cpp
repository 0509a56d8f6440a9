// C and the languages that contain it. Their definitions come from the `cfamily` folder.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr std::array spans{
    slash_comment.escaped_by('\\'),
    star_comment,
    quoted("\"", ")").tagged("", "(", "\"").prefixed("R LR uR UR u8R"),
    double_quoted.prefixed("L u U u8"),
    double_quoted,
    special("'", Form::digit_group),
    single_quoted.prefixed("L u U u8"),
    single_quoted,
    include_directive,
};

// Macros, so that the lists are joined at compile time.
#define SHARED_KEYWORDS                                                                                    \
  "alignas alignof asm auto bool break case char const constexpr continue default do double else enum "    \
  "extern false float for goto if inline int long nullptr register return short signed sizeof static "     \
  "static_assert struct switch thread_local true typedef typeof union unsigned void volatile while "       \
  "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Noreturn _Static_assert _Thread_local "      \
  "__asm__ __attribute__ __declspec __extension__ __inline __inline__ __restrict __restrict__ __typeof__ " \
  "__volatile__ "
#define CXX_KEYWORDS                                                                                         \
  SHARED_KEYWORDS                                                                                            \
  "and and_eq bitand bitor catch char16_t char32_t char8_t class co_await co_return co_yield compl concept " \
  "const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace "    \
  "new noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires "            \
  "static_cast template this throw try typeid typename using virtual wchar_t xor xor_eq "

constexpr Description relative_of_c(Description description) {
  description.spans = spans;
  description.has_preprocessor = true;
  description.name_start = "$";
  description.import_words = "include include_next import";
  return description;
}

constexpr std::array languages{
    relative_of_c({.name = "c",
                   .title = "C",
                   .extensions = "c i l y lex yacc d xs x cl",
                   .keywords = SHARED_KEYWORDS "restrict typeof_unqual"}),
    relative_of_c({.name = "cxx",
                   .title = "C++",
                   .aliases = "c++ cpp",
                   .includes = "cuda",
                   .extensions = "cpp cc cxx c++ cppm ixx h hpp hh hxx h++ txx tcc ipp inl inc def ii hlsl",
                   .keywords = CXX_KEYWORDS}),
    relative_of_c(
        {.name = "cuda",
         .title = "CUDA",
         .extensions = "cu cuh hip",
         .keywords = CXX_KEYWORDS "__constant__ __device__ __global__ __host__ __managed__ __shared__"}),
    relative_of_c({.name = "objc",
                   .title = "Objective-C",
                   .aliases = "objective-c objectivec objcpp",
                   .extensions = "m mm",
                   .keywords = CXX_KEYWORDS "NO YES autoreleasepool implementation interface nil property "
                                            "protocol selector self super synthesize"}),
};

}  // namespace

std::span<const Description> c_family() { return languages; }

}  // namespace descry::lang::table
