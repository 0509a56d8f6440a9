#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "invariants.h"

namespace descry::cfamily {
namespace {

struct Case {
  const char* source;
  const char* expected;
};

std::string names(const lang::Definition& definition) {
  return std::string(lang::name_of(definition.kind)) + " " + definition.container +
         (definition.container.empty() ? "" : "::") + definition.name;
}

std::string lines(const lang::Definition& definition) {
  return definition.name + " " + std::to_string(definition.line) + "-" + std::to_string(definition.end_line);
}

std::string signatures(const lang::Definition& definition) { return definition.name + definition.signature; }

void check(std::initializer_list<Case> cases, std::string_view language = "cxx",
           std::string (*describe)(const lang::Definition&) = names) {
  for (const Case& each : cases) {
    const auto definitions = definitions_in(each.source, language);
    std::string found;
    for (const auto& definition : definitions) found += (found.empty() ? "" : "; ") + describe(definition);
    EXPECT_EQ(found, each.expected) << each.source;
    EXPECT_TRUE(are_well_formed(definitions, each.source)) << each.source;
  }
}

TEST(Family, IsTheFourBuiltInLanguages) {
  const lang::Languages languages({{.name = "objectpascal"}});
  std::string members;
  for (const lang::Language* language : languages.all()) {
    if (is_c_family(*language)) members.append(language->name()) += ' ';
  }
  EXPECT_EQ(members, "c cuda cxx objc ");
}

TEST(Definitions, Variables) {
  check({
      {"int a, *b = 0, c[2] = {1, 2}, (*d)(int x);", "variable a; variable b; variable c; variable d"},
      {"extern int a; extern const int b = 1;", "declaration a; variable b"},
      {"std::map<int, std::vector<int>> table{}, other = make<1, 2>();", "variable table; variable other"},
      {"static cl::opt<bool> Verbose(\"v\", cl::init(false));", "variable Verbose"},
      {"int Widget::count = 0; int Widget::*field;", "variable Widget::count; variable field"},
      {"struct point origin{0, 0}; struct FILE_INFO info;", "variable origin; variable info"},
  });
}

TEST(Definitions, Types) {
  check({
      {"class A; struct B { int x : 3, y; static int z; friend class A; };",
       "declaration A; struct B; member B::x; member B::y; member B::z"},
      {"typedef struct { int x; union { int i; }; } Point, *PointRef;",
       "member Point::x; member Point::i; typedef Point; typedef PointRef"},
      {"enum class Color : int { red = 1 << 2, green = pick<1, 2>(), }; enum Later : int;",
       "enum Color; enumerator Color::red; enumerator Color::green; declaration Later"},
      {"namespace a::b { using T = int; using c::d; } namespace e = a;",
       "namespace a; namespace a::b; typedef b::T; namespace e"},
      {"struct S { unsigned a : 1,\n b : 1; }; class SOME_OWNER List;",
       "struct S; member S::a; member S::b; declaration List"},
      {"typedef int (*Compare)(int a); typedef void Handler(int);", "typedef Compare; typedef Handler"},
      {"template <class T> concept Small = requires(T x) { x + 1; };", "argument T; interface Small"},
      {"template <> struct Traits<int> {}; template class Box<int>; class A::B {};",
       "struct Traits; class A::B"},
      {"class W : public QObject {\n Q_OBJECT\n public slots:\n void go();\n signals:\n void done(); };",
       "class W; declaration W::go; declaration W::done"},
  });
}

TEST(Definitions, Functions) {
  check({
      {"int f(int a); int f(int a, char* = 0) { return a; }", "declaration f; function f; argument a"},
      {"n::A::A(int x) : b{x}, c(x) {} A::~A() = default;", "function A::A; argument x; function A::~A"},
      {"struct A { A(); virtual ~A() {} virtual int f() const = 0; explicit operator bool() const; };",
       "struct A; declaration A::A; function A::~A; declaration A::f; declaration A::operator bool"},
      {"Out& operator<<(Out& o, A) {} void A::operator()() {} void* operator new[](size_t);",
       "function operator <<; argument o; function A::operator (); declaration operator new[]"},
      {"template <class T, int N = 2> requires A<T> && B<T> auto Box<T>::get() const& noexcept -> T* {}",
       "argument T; argument N; function Box::get"},
      {"void (*signal(int number, void (*handler)(int)))(int) {}",
       "function signal; argument number; argument handler"},
      {"extern \"C\" { int (length)(State* s) {} }", "function length; argument s"},
      {"void f() try { } catch (const Error& error) { } int after;",
       "function f; local error; variable after"},
  });
  check({{"__global__ void add(float* sum) { __shared__ int part[4]; add<<<1, 2>>>(sum); }",
          "function add; argument sum; local part"}},
        "cuda");
}

TEST(Definitions, OldC) {
  check({{"int\nmain(argc, argv)\n int argc;\n char **argv;\n{ int i; }",
          "function main; argument argc; argument argv; local i"},
         {"start() {} int stop __P((int));", "function start; declaration stop"},
         {"struct class *new; int private(int this) {}", "variable new; function private; argument this"}},
        "c");
  check({{"struct device { struct class *class; void *private; int (*delete)(int); };",
          "struct device; member device::class; member device::private; member device::delete"}});
}

TEST(Definitions, Locals) {
  check({
      {"void f() { A a(1), *b; a.go(); go(b); x = y * z; ok && go(); delete b; std::cout << a; A::B c; }",
       "function f; local a; local b; local c"},
      {"void f() { if (A* a = get()) {} else if (int b = 1; b < c && d > e) {} while (x & y) {} }",
       "function f; local a; local b"},
      {"void f() { for (int i = 0, n = 2; i * n;) for (const auto& [key, value] : map) {} }",
       "function f; local i; local n; local key; local value"},
      {"void f() { run([&, n = 1](int x) mutable -> int { int y; }, a[i]); }",
       "function f; local n; argument x; local y"},
      {"void f() { switch (k) { case A::B: int x; default: done: return; } }",
       "function f; local x; label done"},
      {"void f() { DEBUG({ int x; }); for_each(p, list) { int y; } for_each(p, list) total = 1; }",
       "function f; local x; local y"},
      {"void f() {\n BEGIN_THREADS\n x = 1;\n TRACE(x)\n int y;\n STACK_OF(Cert) *chain = 0; }",
       "function f; local y; local chain"},
      {"void f() { struct L { int get() {} } l; extern int g; }",
       "function f; struct L; function L::get; local l; declaration g"},
  });
}

TEST(Definitions, MacrosRoundADefinition) {
  check({
      {"LIST_OF(Item) *all_items(Store *s) { return 0; }", "function all_items; argument s"},
      {"class API_EXPORT Widget final {}; class LLVM_ABI Gadget : Base {};", "class Widget; class Gadget"},
      {"struct proc { TAILQ_ENTRY(proc) p_list; int p_pid __aligned(8); Lock m GUARDED_BY(mu); } __packed;",
       "struct proc; member proc::p_list; member proc::p_pid; member proc::m"},
      {"static int __init __setup_all(int flags __unused, char __user *to) __acquires(lock) {}",
       "function __setup_all; argument flags; argument to"},
      {"static void __printf(1, 2) say(const char *format, ...) __THROW;", "declaration say"},
      {"static int limit __read_mostly = 1; MY_CONST Size MAX_SIZE = 2;",
       "variable limit; variable MAX_SIZE"},
      {"BEGIN_NAMESPACE\nREGISTER(a, \"b\")\nPass *create() {}\nEND_NAMESPACE", "function create"},
      {"HANDLE(1, Ret, ReturnInst)\nHANDLE(2, Br, BranchInst)\nEXPORT_SYMBOL(f); module_init(g);", ""},
      {"enum E { a,\n#define X(n) n,\n MORE(b)\n c DEPRECATED };",
       "enum E; enumerator E::a; macro X; enumerator E::c"},
  });
}

TEST(Definitions, MacrosThatDefine) {
  check({
      {"TEST(Suite, Name) { int x; }", "function Suite::Name; local x"},
      {"ENTRY_POINT(int, abs, (int n)) {}", "function abs; argument n"},
      {"TEST_CASE(\"adds\") { int x; }", "local x"},
      {"SYSCALL_DEFINE2(kill, pid_t, pid, int, sig) {}",
       "function kill; function sys_kill; argument pid; argument sig"},
      {"static DEFINE_MUTEX(lock); DEFINE_PER_CPU(int, hits); TAILQ_HEAD(queue, job) jobs;",
       "variable lock; variable hits; struct queue; variable jobs"},
  });
}

TEST(Definitions, ObjectiveC) {
  check(
      {{"@class Later;\n@interface Cat : Pet <Purring> { int lives; }\n@property (copy) NSString *name;\n"
        "- (void)eat:(Food *)food;\n@end\n@implementation Cat\n"
        "+ (id)catWith:(int)age name:(id)name { for (Toy *toy in toys) { [toy use:^(int n) { }]; } }\n@end\n"
        "typedef NS_ENUM(int, Mood) { calm };",
        "declaration Later; class Cat; member Cat::lives; member Cat::name; declaration Cat::eat; class Cat; "
        "method Cat::catWith; argument age; argument name; local toy; argument n; enum Mood; enumerator "
        "Mood::calm"}},
      "objective-c");
}

TEST(Definitions, Signatures) {
  check({{"#define MAX(a,b) a\n#define ONE (1)", "MAX(a, b); ONE"},
         {"void f(\n int /* first */,\n    B = {1, 2});", "f(int, B = {1, 2})"},
         {"class A : public virtual n::B, private C<int, D> {};", "An::B, C<int, D>"}},
        "cxx", signatures);
}

TEST(Definitions, Extents) {
  check({{"void\nf(A a = {},\n  B b = B{1}) {\n {\n  int x;\n }\n for (int i;;)\n  go();\n out:;\n}",
          "f 2-10; a 2-10; b 3-10; x 5-6; i 7-8; out 9-10"},
         {"#define A \\\n 1 /* a\n b */ + 2\nint x;", "A 1-3; x 4-4"}},
        "cxx", lines);
}

TEST(Definitions, BothArmsOfAConditional) {
  check({{"struct S {\n#if A\n int a;\n#else\n int b;\n#endif\n};", "S 1-7; a 3-3; b 5-5"},
         {"#if A\nvoid f(int a) {\n#else\nvoid g(int b) {\n#endif\n}\nint z;",
          "f 2-6; a 2-6; g 4-6; b 4-6; z 7-7"},
         {"#if A\nint f(int a)\n#else\nint g(int b)\n#endif\n{\n}", "f 2-7; a 2-7; g 4-7; b 4-7"},
         {"void f() {\n#if A\n if (a) {\n#else\n if (b) {\n#endif\n }\n}\nint z;", "f 1-8; z 9-9"},
         {"void f() {\n if (a) {\n#if A\n }\n#else\n }\n#endif\n int x;\n}", "f 1-9; x 8-9"},
         {"#if 0\nvoid old() {\n#endif\nint z;", "old 2-2; z 4-4"}},
        "cxx", lines);
}

TEST(Definitions, RecoversFromBrokenCode) {
  check({{"namespace n {\nvoid f() {\n if (a) {\n}\nvoid g() {\n}\n}", "n 1-7; f 2-4; g 5-6"},
         {"int a = f(1;\nint b;", "a 1-1; b 2-2"},
         {"} ) ] $ 12 ?\nint f() {}", "f 2-2"}},
        "cxx", lines);
}

}  // namespace
}  // namespace descry::cfamily
