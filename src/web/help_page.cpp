#include <initializer_list>

#include "base/text.h"
#include "web/visit.h"

namespace descry::web {
namespace {

struct Entry {
  std::string_view subject;
  std::string_view meaning;
};

void write_examples(html::Page& page, std::string_view title, std::initializer_list<Entry> examples) {
  page.write(R"(<h2>{}</h2><dl class="examples">)", title);
  for (const auto& [query, meaning] : examples) {
    page.write(R"(<dt><a class="code" href="{}">{}</a></dt><dd>{}</dd>)",
               page.links().to("search", {{"q", std::string(query)}, {"xrd", "1"}}), query, meaning);
  }
  page.write("</dl>");
}

void write_keys(html::Page& page, std::string_view title, std::initializer_list<Entry> bindings) {
  page.write("<section><h2>{}</h2><dl>", title);
  for (const auto& [keys, meaning] : bindings) {
    page.write("<dt>");
    for (const std::string_view key : split(keys, ' ')) page.write("<kbd>{}</kbd> ", key);
    page.write("</dt><dd>{}</dd>", meaning);
  }
  page.write("</dl></section>");
}

void write_query_guide(html::Page& page) {
  write_examples(
      page, "Words and code",
      {{"read file", "Files with both words, also inside longer words. A capital makes case count"},
       {"return -1;", "Pasted code: these characters in this order, with any spacing"},
       {R"("out of memory")", "A phrase, which may span lines"},
       {"lock -unlock", "One word without the other"},
       {"(open OR create) AND NOT test", "Operators are upper-case"},
       {R"-(text:"== 0)")-", "Exactly these characters"},
       {"regex:/TODO.*(leak|slow)/", "A regular expression, in RE2's syntax"},
       {"error case:yes", "Only this letter case; case:no ignores it"}});
  write_examples(page, "Symbols",
                 {{"defs:main", "Where a name is defined. It may be qualified: Value::getType"},
                  {"refs:size", "Where a name is used in code, rather than in comments and strings"},
                  {"full:size", "The whole word, anywhere"},
                  {"defs:get* kind:function", "Wildcards, and only one kind of definition"},
                  {"return in:main", "Only inside one function or class"},
                  {"TODO is:comment", "Only in comments; likewise is:string and is:code"}});
  write_examples(page, "Files",
                 {{"path:readme", "By the words of the path"},
                  {"error -path:test", "Leaving some paths out"},
                  {R"(include file:\.h$)", "By a regular expression on the path"},
                  {"main type:c", "In one language"},
                  {"defs:main rev:*", "In every indexed branch and tag; project: chooses projects likewise"},
                  {"hist:fix", "Files with a commit whose message or author has the word"}});
}

void write_key_guide(html::Page& page) {
  page.write(R"(<div class="keys">)");
  write_keys(page, "Keys everywhere",
             {{"/", "Search"},
              {"t", "Go to a file"},
              {"s", "Go to a symbol"},
              {"j k", "Next and previous result"},
              {"[ ]", "Previous and next page"},
              {"h a", "History; annotate"},
              {"?", "This list"},
              {"Esc", "Close"}});
  write_keys(page, "Keys in a file",
             {{"l", "Go to a line"},
              {"y", "Copy a permalink"},
              {"e", "Open in your editor"},
              {"f o", "File tree; outline"},
              {"z", "Fold the current function"}});
  write_keys(page, "Keys on a name",
             {{"1", "Its menu"},
              {"d r", "Its definition; its references"},
              {"2 3 4 5 6 7", "Highlight it in a colour"},
              {"8", "Clear the highlights"},
              {"n b", "Next and previous highlight, or name"}});
  page.write("</div>");
}

}  // namespace

http::Response help_page(const Visit& visit) {
  html::Page page = visit.page("Help");
  if (html::is_part(visit.request)) {
    write_key_guide(page);
    return page.finish();
  }
  page.write(
      R"(<div class="content"><h1>Help</h1><p>Each example is a link that runs it on this index.</p>)");
  write_query_guide(page);
  write_key_guide(page);
  page.write("</div>");
  return page.finish();
}

}  // namespace descry::web
