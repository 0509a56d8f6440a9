// Prose, markup, and the files that are not text.
#include "lang/table/table.h"

namespace descry::lang::table {
namespace {

constexpr SpanRule markup_comment = block_comment("<!--", "-->");

constexpr std::array xml_spans{
    markup_comment,
    quoted("<![CDATA[", "]]>").raw().over_lines(),
    double_quoted.raw().only_after("="),
    single_quoted.raw().only_after("="),
};

constexpr SpanRule fenced(std::string_view fence) {
  return quoted(fence).as(Form::lines).raw().over_lines().first_on_line();
}
constexpr std::array markdown_spans{markup_comment, fenced("````"), fenced("```"), fenced("~~~")};

// `..` starts a comment, unless it starts a directive, a target or a footnote.
constexpr std::array rst_spans{
    quoted("``").raw(),
    special(".. ", Form::indented_comment).raw().with(&SpanRule::kind, TokenKind::comment).first_on_line(),
};

constexpr std::array troff_spans{line_comment(".\\\"").in_column(1), line_comment("'\\\"").in_column(1),
                                 line_comment("\\\"")};

constexpr Description not_text(std::string_view name, std::string_view title, std::string_view extensions,
                               Category category = Category::opaque) {
  return {.name = name, .title = title, .category = category, .extensions = extensions};
}

constexpr std::array languages{
    Description{.name = "plain", .title = "Plain text", .aliases = "text txt", .category = Category::prose},
    Description{.name = "markdown",
                .title = "Markdown",
                .aliases = "md",
                .category = Category::prose,
                .extensions = "md markdown mdx",
                .spans = markdown_spans},
    Description{.name = "rst",
                .title = "reStructuredText",
                .aliases = "restructuredtext",
                .category = Category::prose,
                .extensions = "rst rest",
                .spans = rst_spans},
    Description{
        .name = "mandoc", .title = "Manual page (mdoc)", .category = Category::prose, .spans = troff_spans},
    Description{.name = "troff",
                .title = "Manual page (troff)",
                .aliases = "man",
                .category = Category::prose,
                .spans = troff_spans},
    Description{.name = "xml",
                .title = "XML and HTML",
                .aliases = "html",
                .category = Category::data,
                .extensions = "xml html htm xhtml aspx ascx asax master xaml xsd xsl xslt svg plist",
                .spans = xml_spans,
                .name_rest = "-"},
    not_text("uuencode", "Uuencoded file", "uu uue base64"),
    not_text("zip", "Zip archive", ""),
    not_text("tar", "Tar archive", ""),
    not_text("jar", "Java archive", "", Category::listing),
    not_text("javaclass", "Java class file", "", Category::listing),
    not_text("elf", "ELF binary", ""),
    not_text("gzip", "Gzip file", ""),
    not_text("bzip2", "Bzip2 file", ""),
    not_text("xz", "Xz file", ""),
    not_text("zstd", "Zstandard file", ""),
    not_text("file", "Image or other file", "png gif jpeg jpg tiff bmp bdf xpm ps afm pdf"),
};

}  // namespace

std::span<const Description> documents() { return languages; }

}  // namespace descry::lang::table
