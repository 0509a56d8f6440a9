#include "tags/definition_finder.h"

#include <fmt/core.h>

#include <unordered_map>

#include "base/error.h"
#include "cfamily/definitions.h"
#include "tags/ctags_candidates.h"
#include "tags/outline.h"
#include "tags/pattern.h"

namespace descry::tags {
namespace {

// Tokens can take many times the memory of their text.
constexpr size_t largest_text_mebibytes = 24;

}  // namespace

struct DefinitionFinder::State {
  Ctags ctags;
  std::unordered_map<std::string_view, Patterns> patterns_by_text;  // The texts are constants.

  std::vector<lang::Definition> outline(const lang::Language& language, std::string_view text,
                                        std::span<const lang::Token> regions) {
    const lang::Description& description = language.description();
    const bool asks_ctags = !description.ctags.empty();
    const std::vector<Tag> tags =
        asks_ctags ? ctags.tag(description.ctags, simplified_for_ctags(description, text, regions))
                   : std::vector<Tag>();
    const Patterns& patterns =
        patterns_by_text.try_emplace(description.patterns, description.patterns).first->second;
    const bool needs_all = asks_ctags || description.blocks == lang::Blocks::indentation;
    const Source source(language, text, regions, needs_all ? Source::Lines::all : patterns.lines());
    std::vector<Candidate> candidates;
    add_candidates(source, tags, candidates);
    patterns.find(source, candidates);
    return complete(source, std::move(candidates));
  }
};

DefinitionFinder::DefinitionFinder(std::string ctags_program, std::chrono::milliseconds patience)
    : state_(std::make_unique<State>(State{.ctags = Ctags(std::move(ctags_program), patience)})) {}

DefinitionFinder::~DefinitionFinder() = default;

Found DefinitionFinder::find(const lang::Language& language, std::string_view text,
                             std::span<const lang::Token> regions) {
  const lang::Description& description = language.description();
  const bool is_c_family = description.ctags.empty() && cfamily::is_c_family(language);
  if (text.empty() || (!is_c_family && description.ctags.empty() && description.patterns.empty())) return {};
  if (text.size() > largest_text_mebibytes << 20) {
    return {.problem =
                fmt::format("definitions are not read from files over {} MiB; its text is still searched",
                            largest_text_mebibytes)};
  }
  if (is_c_family) return {.definitions = cfamily::find_definitions(language, text, regions)};
  try {
    return {.definitions = state_->outline(language, text, regions)};
  } catch (const Error& error) {
    return {.problem = error.what(), .worth_retrying = error.kind() == ErrorKind::unavailable};
  }
}

}  // namespace descry::tags
