// Decides what a name means. Unless a compiler has said, it follows the language's rules as far as the index
// shows them (locals, members, qualifiers, declared types), and past that it ranks every definition of the
// name by how near it is. Answers are remembered, and live as long as the resolver.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "navigation/exact_names.h"
#include "navigation/exclusions.h"
#include "navigation/identities.h"
#include "navigation/imports.h"
#include "navigation/signature.h"
#include "navigation/usage.h"

namespace descry::navigation {

struct Answer {
  std::vector<Entity> candidates;  // Likeliest first; one for each symbol, which may be a declaration.
  size_t plausible = 0;            // How many of them are about as likely as the first.
  bool is_guess = false;           // Nothing ties the first to the use but its name.
  bool has_more = false;
  bool is_exact = false;

  Entity first() const { return candidates.empty() ? Entity() : candidates.front(); }
  bool is_sure() const { return plausible == 1 && !is_guess; }
};

enum class Certainty : uint8_t { no, perhaps, yes, exact };

class Resolver {
 public:
  explicit Resolver(Workspace workspace)
      : workspace_(std::move(workspace)),
        imports_(workspace_),
        identities_(workspace_),
        exact_(workspace_),
        exclusions_(workspace_, imports_, identities_) {}
  Resolver(const Resolver&) = delete;

  Workspace& workspace() { return workspace_; }
  // The entity at a symbol's position; none if the file has changed.
  Entity entity_of(const Symbol& symbol);
  // Of an entity from another resolver on the same view.
  Entity own_copy_of(const Entity& entity);

  const Answer& resolve(const Cursor& name, bool wants_type = false);
  // False if no name in the file can mean `target`. Much cheaper than reading it.
  bool may_use(store::DocumentId document, const Entity& target);
  // Whether the name means `target`, which came from definition_of().
  Certainty means(const Cursor& name, const Entity& target);
  Entity definition_of(const Entity& entity);
  bool is_known_exactly(const Cursor& name) { return !exact_.meanings_of(name).empty(); }
  std::vector<Cursor> stray_uses_of(const Entity& entity) { return exact_.stray_uses_of(entity); }
  const std::vector<Entity>& bases(const Entity& type);

 private:
  // As much of a type as finding its members takes.
  struct Type {
    std::vector<Entity> classes;
    std::vector<Entity> arguments;  // The classes among its template arguments.
    bool is_pointer = false;
    // Stands in for `classes` until classes_of() is asked: a container's or smart pointer's are seldom
    // needed.
    Cursor template_name;

    bool is_unknown() const { return classes.empty() && arguments.empty(); }
  };
  struct Scored {
    Entity entity;
    int score;
  };
  using Key = const store::BlockDefinition*;

  // resolver.cpp
  const Answer& infer(const Cursor& name, bool wants_type);
  Certainty seems_to_mean(const Cursor& name, const Entity& target);
  bool is_plausible(const Cursor& name, const Entity& target);
  const Answer& look_up(const Cursor& name, const Usage& usage);
  Entity find_local(const Cursor& name, const Usage& usage);
  std::vector<Entity> members_meant(const Cursor& name, const Usage& usage);
  std::vector<Entity> owners_of(const Cursor& name, const Usage& usage);
  std::vector<Entity> enclosing_classes(const Cursor& cursor);
  std::vector<Entity> find_members(const std::vector<Entity>& classes, const Usage& usage);
  std::vector<Entity> own_members(const Entity& type, const Usage& usage);
  Entity find_class(const QualifiedName& name, SourceFile& from, const Entity& other_than = {});
  bool is_sole_meaning(const Cursor& name, const Entity& target);
  bool can_see(SourceFile& from, const Entity& target);

  // ranking.cpp
  Entity sole_type(const Usage& usage, SourceFile& from);
  static int best_score(const std::vector<Scored>& scored);
  const Answer& rank_all(const Usage& usage, SourceFile& from, uint32_t line);
  Answer& conclude(std::vector<Scored> scored, int margin);
  std::vector<Scored> score_candidates(const Usage& usage, SourceFile& from,
                                       const std::vector<Entity>& scopes);
  std::vector<Scored> score_own(const Usage& usage, SourceFile& from, const std::vector<Entity>& scopes);
  bool compare_overloads(std::vector<Scored>& scored, const Usage& usage);
  int place_score(const Entity& candidate, const Usage& usage, SourceFile& from);
  int fit_score(const Entity& candidate, const Usage& usage, const SourceFile& from,
                const std::vector<Entity>& scopes);
  bool needs_its_tag(const Entity& candidate, const SourceFile& from);
  int scope_score(const Entity& candidate, const Usage& usage, const std::vector<Entity>& scopes);
  static std::vector<size_t> telling_arguments(std::span<const Entity> overloads, const Usage& usage);
  int argument_score(const Entity& candidate, const Usage& usage, std::span<const size_t> telling);

  // types.cpp
  std::vector<Entity> classes_of(const Type& type);
  Type type_of(const Cursor& last);
  Type type_of_call(const Cursor& closer);
  Type type_named(const Cursor& last);
  Type type_of_name(const Cursor& name);
  Type type_meant_by(const Entity& name);
  Type declared_type(const Entity& entity);
  Type type_before(const Entity& entity);
  Type type_after(const Cursor& name);
  Type initialized_type(const Cursor& inner);

  Workspace workspace_;
  Imports imports_;
  Identities identities_;
  ExactNames exact_;
  Exclusions exclusions_;
  const Answer none_;
  std::deque<Answer> answers_;
  std::map<std::pair<const lang::Token*, bool>, const Answer*> by_token_;
  std::map<std::tuple<const SourceFile*, Key, unsigned, size_t, std::string_view, std::string_view>,
           const Answer*>
      by_usage_;
  std::map<Key, std::vector<Entity>> bases_;
  std::map<Key, Type> types_;
  unsigned depth_ = 0;
};

}  // namespace descry::navigation
