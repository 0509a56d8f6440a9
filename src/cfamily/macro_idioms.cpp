// Widespread macros that define one of their arguments.
#include <algorithm>
#include <array>

#include "cfamily/guesses.h"
#include "cfamily/reader.h"

namespace descry::cfamily {
namespace {

using lang::Kind;

// Linux's. With `static` before it, any DEFINE_ or DECLARE_ macro is taken to make a variable too.
constexpr auto variable_macros = std::to_array<std::string_view>(
    {"DEFINE_MUTEX", "DEFINE_SPINLOCK", "DEFINE_RAW_SPINLOCK", "DEFINE_RWLOCK", "DEFINE_WAIT",
     "DECLARE_BITMAP", "DECLARE_RWSEM", "DECLARE_WAITQUEUE", "DECLARE_WAIT_QUEUE_HEAD",
     "DECLARE_COMPLETION_ONSTACK", "LIST_HEAD"});

// BSD's: `TAILQ_HEAD(name, element)` makes `struct name`.
constexpr auto struct_macros =
    std::to_array<std::string_view>({"LIST_HEAD", "SLIST_HEAD", "TAILQ_HEAD", "STAILQ_HEAD", "SIMPLEQ_HEAD",
                                     "CIRCLEQ_HEAD", "RB_HEAD", "SPLAY_HEAD"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// For each argument, its token if it is a single name, or else 0.
std::vector<Index> named_arguments(const Code& code, Index opener) {
  std::vector<Index> names;
  for (Index at = opener; !is_closer(code.tag(at));) {
    const Index first = at + 1;
    at = code.item_end(first);
    names.push_back(
        at == first + 1 && is_word(code.tag(first)) && code.tag(first) != tag::builtin_type ? first : 0);
  }
  return names;
}

}  // namespace

// `TEST(Suite, Name) {`, `SYSCALL_DEFINE1(close, int, fd) {`, `PHP_FUNCTION(strlen) {`,
// `ENTRY_POINT(int, abs, (int n)) {`.
Index Reader::read_macro_function(const Declarator& call, Index body, const Specifiers& specifiers,
                                  const Scope& scope) {
  const std::string_view macro = code_.text(call.name.first);
  const std::vector<Index> names = named_arguments(code_, call.parameters);
  const bool has_owner = names.size() == 2 && names[0] != 0 && names[1] != 0;
  if (specifiers.is_typedef && names.size() == 2 && names[1] != 0) {  // Apple's NS_ENUM(int, Name).
    end_at(define(Name::at(names[1]), Kind::enum_, scope.container), code_.partner(body));
    read_enumerators(body, {Context::type, code_.text(names[1])});
    return code_.next(body);
  }

  const size_t first_function = found_.size();
  const size_t mark = open_locals_.size();
  const bool is_system_call = macro.find("SYSCALL_DEFINE") != std::string_view::npos;
  const Index last_argument = code_.partner(code_.partner(call.parameters) - 1);
  if (names.size() > 1 && tag(last_argument) == '(' && names[names.size() - 2] == last_argument - 2) {
    define_function({Name::at(last_argument - 2), last_argument}, Kind::function, scope.container);
    read_parameters(last_argument, Kind::argument, scope);
  } else if (has_owner) {
    define(Name::at(names[1]), Kind::function, code_.text(names[0]));
  } else if (names[0] != 0) {
    define_function({Name::at(names[0]), call.parameters}, Kind::function, scope.container);
  } else if (contents_of(code_, call.parameters) == Contents::parameters) {
    define_function(call, Kind::function, scope.container);
    read_parameters(call.parameters, Kind::argument, scope);
  }
  if (found_.size() > first_function) end_at(first_function, code_.partner(body));
  if (is_system_call && names[0] != 0) {
    // The rest of the kernel knows it by this name.
    found_[define(Name::at(names[0]), Kind::function)].name.insert(
        0, macro.starts_with("COMPAT") ? "compat_sys_" : "sys_");
  }
  if (is_system_call || macro.starts_with("BPF_CALL")) {
    for (size_t position = 2; position < names.size(); position += 2) {
      if (names[position] != 0) define_local(Name::at(names[position]), Kind::argument);
    }
  }
  const Index end = read_body(body, scope);
  close_locals(mark, end - 1);
  return end;
}

void Reader::read_macro_call(Index name, const Specifiers& specifiers, const Scope& scope) {
  const Index opener = code_.skip(name + 1, '<');
  skim_group(opener, scope);
  const std::string_view macro = code_.text(name);
  const bool says_so = macro.starts_with("DEFINE_") || macro.starts_with("DECLARE_");
  if (!says_so && !macro.ends_with("_HEAD")) return;
  const std::vector<Index> names = named_arguments(code_, opener);
  Index variable = 0;
  if (names.size() == 2 && is_among(struct_macros, macro)) {
    if (names[0] != 0) define(Name::at(names[0]), Kind::struct_, scope.is_local() ? "" : scope.container);
  } else if (macro.starts_with("DEFINE_PER_CPU") && names.size() > 1) {
    variable = names[1];
  } else if ((specifiers.is_static && says_so) || is_among(variable_macros, macro)) {
    variable = names[0];
  }
  if (variable != 0) define_variable(Name::at(variable), specifiers, scope, variable);
}

}  // namespace descry::cfamily
