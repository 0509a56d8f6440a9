#include "web/preview.h"

#include <array>

#include "base/text.h"
#include "base/unicode.h"
#include "content/manual_page.h"
#include "web/markdown.h"

namespace descry::web {
namespace {

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : fold_case(name.substr(dot + 1));
}

bool is_markdown(const service::File& file) {
  const std::string extension = extension_of(file.path());
  return (extension == "md" || extension == "markdown") && file.blob()->text_size <= largest_markdown;
}

bool is_manual_page(const service::File& file) {
  return file.language().name() == "troff" || file.language().name() == "mandoc";
}

}  // namespace

std::string_view image_type_of(std::string_view path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> types{{{"avif", "image/avif"},
                                                                                {"bmp", "image/bmp"},
                                                                                {"gif", "image/gif"},
                                                                                {"ico", "image/x-icon"},
                                                                                {"jpeg", "image/jpeg"},
                                                                                {"jpg", "image/jpeg"},
                                                                                {"png", "image/png"},
                                                                                {"svg", "image/svg+xml"},
                                                                                {"webp", "image/webp"}}};
  const std::string extension = extension_of(path);
  for (const auto& [known, type] : types) {
    if (known == extension) return type;
  }
  return {};
}

bool has_preview(const service::File& file) {
  return file.blob() != nullptr &&
         (!image_type_of(file.path()).empty() || is_markdown(file) || is_manual_page(file));
}

void write_preview(html::Page& page, const service::File& file) {
  if (!image_type_of(file.path()).empty()) {
    page.write(R"(<img class="preview" src="{}" alt="{}">)", page.links().to_path("image", file.path()),
               file_name_of(file.path()));
  } else if (is_markdown(file)) {
    write_markdown(page, file.text(), page.links(), {directory_of(file.path()), file.project().path});
  } else {
    page.write(R"(<div class="code plain">{}</div>)",
               is_manual_page(file) ? content::manual_page_text(file.text()) : file.text());
  }
}

}  // namespace descry::web
