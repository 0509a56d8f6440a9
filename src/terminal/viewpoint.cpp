#include "terminal/viewpoint.h"

#include <fmt/core.h>

namespace descry::terminal {

Viewpoint::Viewpoint(const service::Session& session, const Location& location)
    : directory_(location.directory),
      root_(session.view().snapshot().manifest.source_root),
      is_fixed_(!location.data.empty()) {
  if (!is_fixed_) here_ = below_root(on_disk("."));
}

std::optional<std::string> Viewpoint::below_root(const fs::path& path) const {
  std::error_code failure;
  const fs::path full = fs::weakly_canonical(fs::absolute(path, failure), failure);
  std::string relative = full.lexically_relative(root_);
  if (failure || relative.empty() || (relative + '/').starts_with("../")) return std::nullopt;
  if (relative.ends_with('/')) relative.pop_back();
  return relative == "." ? "" : relative;
}

std::optional<std::string> Viewpoint::resolve(const fs::path& typed) const {
  std::error_code ignored;
  const bool is_from_root =
      is_fixed_ && (fs::exists(root_ / typed, ignored) || !fs::exists(on_disk(typed), ignored));
  return below_root(is_from_root ? root_ / typed : on_disk(typed));
}

std::string Viewpoint::show(std::string_view path) const {
  if (!here_ || here_->empty()) return std::string(path);
  return fs::path(path).lexically_relative(*here_);
}

void tell_of_skipped(Caller& caller, const service::Session& session, const Viewpoint& viewpoint,
                     const std::function<bool(store::DocumentId)>& is_in_scope) {
  const store::View view = session.view().at_revision("");
  const store::Catalog& catalog = view.catalog();
  std::vector<store::DocumentId> skipped;
  for (const store::DocumentId id : catalog.with_problems()) {
    const bool has_text = catalog.document(id).kind == store::DocumentKind::file;
    if (!has_text && view.contains(id) && is_in_scope(id)) skipped.push_back(id);
  }
  if (skipped.empty()) return;
  const std::string others =
      skipped.size() == 1 ? "" : fmt::format(" and {} more; descry status lists them", skipped.size() - 1);
  caller.tell(fmt::format("not searched: {} ({}){}", viewpoint.show(catalog.path(skipped.front())),
                          catalog.note(skipped.front()), others));
}

}  // namespace descry::terminal
