// Callers, callees, bases and derived classes: as a tree that opens level by level, and as a small diagram.
#pragma once

#include <array>
#include <string_view>

#include "navigation/navigation.h"
#include "web/visit.h"

namespace descry::web {

struct RelationView {
  navigation::Relation relation;
  std::string_view name;  // In `view=`.
  std::string_view title;
};

// In pairs: what points to a symbol, then what it points to.
constexpr std::array<RelationView, 4> relation_views{{{navigation::Relation::callers, "callers", "Callers"},
                                                      {navigation::Relation::callees, "callees", "Callees"},
                                                      {navigation::Relation::derived, "derived", "Derived"},
                                                      {navigation::Relation::bases, "bases", "Bases"}}};

// The pair that applies to a kind of symbol; empty if none does.
std::span<const RelationView> views_for(lang::Kind kind);

// `view` is one of views_for(). With `part=branch`, only the symbol's children are written.
void write_relation(html::Page& page, const Visit& visit, const navigation::Symbol& symbol,
                    const RelationView& view);

}  // namespace descry::web
