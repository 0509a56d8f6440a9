// Reads definitions from Code by recursive descent. It rejects nothing: what it cannot read it steps over.
// A function that takes an index and returns one gives the first token that it did not consume.
// No loop moves backwards and every look-ahead is bounded or not repeated, so time is linear.
#pragma once

#include <string_view>
#include <vector>

#include "cfamily/code.h"
#include "lang/definition.h"

namespace descry::cfamily {

enum class Context : uint8_t { file, type, block, condition, parameter };

struct Scope {
  Context context = Context::file;
  std::string_view container;
  std::string_view namespace_name;

  bool is_local() const { return context != Context::file && context != Context::type; }
  Scope as(Context inner) const { return {inner, container, namespace_name}; }
};

// A possibly qualified name.
struct Name {
  Index first = 0;  // Of its last part: a name, `~` or `operator`.
  Index last = 0;
  Index qualifier = 0;  // The part before that.
  Index end = 0;        // Past any template arguments.

  static Name at(Index token) { return {token, token, 0, token + 1}; }
  explicit operator bool() const { return first != 0; }
  bool is_plain() const { return first == last && qualifier == 0; }
};

// `first` is 0 if no name starts at `at`.
Name read_name(const Code& code, Index at);

// What the declarators of one declaration share.
struct Specifiers {
  bool has_type = false;
  bool has_keyword_type = false;
  bool has_macro = false;  // Which may stand for the type.
  bool is_static = false;
  bool is_extern = false;
  bool is_typedef = false;
  bool is_friend = false;
};

struct Declarator {
  Name name;
  Index parameters = 0;  // Or the arguments of a variable's constructor.
  Index end = 0;
  bool is_rvalue_reference = false;
};

class Reader {
 public:
  Reader(const Code& code, std::vector<lang::Definition>& found) : code_(code), found_(found) {}

  void read_file() { read_declarations(1, {}); }

 private:
  // Groups nested deeper than this are stepped over.
  static constexpr unsigned max_depth = 200;

  class Nesting {
   public:
    explicit Nesting(Reader& reader) : depth_(reader.depth_) { ++depth_; }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --depth_; }
    bool is_too_deep() const { return depth_ > max_depth; }

   private:
    unsigned& depth_;
  };

  class HeadReader;

  // definitions.cpp
  // Returns the definition's position in `found_`.
  size_t define(const Name& name, lang::Kind kind, std::string_view container = {});
  void define_local(const Name& name, lang::Kind kind);
  // Ends the visibility of the locals defined since `open_locals_` had the size `mark`.
  void close_locals(size_t mark, Index last);
  void end_at(size_t definition, Index last);

  // declarations.cpp
  void read_declarations(Index at, const Scope& scope);
  Index read_declaration(Index at, const Scope& scope);
  Index read_namespace(Index at, const Scope& scope);
  Index read_using(Index at, const Scope& scope);
  Index read_template(Index at, const Scope& scope);
  void read_template_parameters(Index opener);
  // In a block or condition, returns `at` if an expression stands there.
  Index read_declarators(Index at, const Scope& scope);
  bool declares_variable(const Declarator& declarator, const Specifiers& specifiers,
                         const Scope& scope) const;
  Index read_variable(const Declarator& declarator, const Specifiers& specifiers, const Scope& scope);
  void define_variable(const Name& name, const Specifiers& specifiers, const Scope& scope, Index last);

  // declarators.cpp
  Declarator read_declarator(Index at, Specifiers& specifiers, const Scope& scope);

  // functions.cpp
  bool declares_function(const Declarator& declarator, const Specifiers& specifiers,
                         const Scope& scope) const;
  Index read_function(const Declarator& declarator, const Specifiers& specifiers, const Scope& scope);
  size_t define_function(const Declarator& declarator, lang::Kind kind, std::string_view container);
  void read_parameters(Index opener, lang::Kind kind, const Scope& scope);
  Index read_member_initializers(Index at, const Scope& scope);
  Index read_body(Index opener, const Scope& scope);
  Index read_lambda(Index opener, const Scope& scope);

  // types.cpp
  Index read_type(Index keyword, const Specifiers& specifiers, const Scope& scope);
  Index read_type_body(Index keyword, const Name& name, Index after_head, Index opener, const Scope& scope);
  void read_enumerators(Index opener, const Scope& scope);

  // statements.cpp
  Index read_block(Index opener, const Scope& scope);
  Index read_statement(Index at, const Scope& scope);
  Index read_statement_with_name(Index at, const Scope& scope);
  Index read_controlled(Index keyword, const Scope& scope);
  void read_condition(Index opener, const Scope& scope);
  // These look in expressions for what can hold definitions: lambdas, blocks and types.
  Index skim_expression(Index at, const Scope& scope, bool stops_at_comma = false);
  Index skim_group(Index opener, const Scope& scope);

  // macro_idioms.cpp
  Index read_macro_function(const Declarator& call, Index body, const Specifiers& specifiers,
                            const Scope& scope);
  void read_macro_call(Index name, const Specifiers& specifiers, const Scope& scope);

  // objective_c.cpp
  Index read_objective_c_directive(Index at, const Scope& scope);
  Index read_objective_c_class(Index at, const Scope& scope);
  Index read_objective_c_method(Index at, const Scope& scope);

  Tag tag(Index at) const { return code_.tag(at); }

  const Code& code_;
  std::vector<lang::Definition>& found_;
  std::vector<size_t> open_locals_;
  Index function_end_ = 0;
  unsigned depth_ = 0;
};

}  // namespace descry::cfamily
