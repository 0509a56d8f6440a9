// The reader's own settings. They live in cookies, so that the first paint of a page obeys them.
#include <fmt/core.h>

#include <array>
#include <span>

#include "service/files.h"
#include "web/siblings.h"
#include "web/visit.h"

namespace descry::web {
namespace {

struct Option {
  std::string_view value;
  std::string_view title;
};

constexpr std::array<Option, 3> themes{{{"", "As the system"}, {"light", "Light"}, {"dark", "Dark"}}};
constexpr std::array<Option, 2> on_or_off{{{"", "On"}, {"off", "Off"}}};
// Each value is a URL scheme.
constexpr std::array<Option, 6> editors{{{"vscode", "Visual Studio Code"},
                                         {"vscodium", "VSCodium"},
                                         {"zed", "Zed"},
                                         {"clion", "CLion"},
                                         {"idea", "IntelliJ IDEA"},
                                         {"mvim", "MacVim"}}};

struct Setting {
  std::string_view name;
  std::string_view label;
  std::span<const Option> options;  // None for free text.
};

constexpr std::array<Setting, 6> settings{{{"theme", "Theme", themes},
                                           {"live", "Results as you type", on_or_off},
                                           {"completion", "Completion", on_or_off},
                                           {"keys", "Single-key shortcuts", on_or_off},
                                           {"editor", "Editor", editors},
                                           {"checkout", "Where the source is on your computer", {}}}};

void write_setting(html::Page& page, const Setting& setting) {
  const std::string value = html::setting(page.request(), setting.name);
  page.write("<label>{}", setting.label);
  if (setting.options.empty()) {
    page.write(
        R"(<input name="{}" value="{}" maxlength="500" placeholder="/home/me/src" spellcheck="false">)",
        setting.name, value);
  } else {
    page.write(R"(<select name="{}">)", setting.name);
    for (const Option& option : setting.options) {
      page.write(R"(<option value="{}"{}>{}</option>)", option.value,
                 html::when(option.value == value, " selected"), option.title);
    }
    page.write("</select>");
  }
  page.write("</label>");
}

std::string editor_url(std::string_view editor, std::string_view path, size_t line) {
  if (editor == "clion" || editor == "idea") {
    return fmt::format("{}://open?file={}&line={}", editor, http::encode_component(path), line);
  }
  if (editor == "mvim")
    return fmt::format("mvim://open?url=file://{}&line={}", http::encode_path(path), line);
  return fmt::format("{}://file/{}:{}", editor == "vscodium" || editor == "zed" ? editor : "vscode",
                     http::encode_path(service::normalize_path(path)), line);
}

}  // namespace

http::Response settings_page(const Visit& visit) {
  html::Page page = visit.page("Settings");
  page.write(R"(<form class="card stack" method="post" action="{}/settings"><h1>Settings</h1>)",
             visit.links.base());
  if (visit.request.has_parameter("saved"))
    page.write(R"(<p class="banner" data-level="success" role="status">Saved.</p>)");
  if (visit.request.has_parameter("editing")) {
    page.write(
        R"(<p class="banner" role="status">To open files in your editor, say where the source is.</p>)");
  }
  for (const Setting& setting : settings) write_setting(page, setting);
  page.write(
      R"(<p class="muted">Edit opens a file's path below that directory. If the directory ends in the name of )"
      R"(the file's project, it is taken as that project's checkout.</p>)"
      R"(<button class="button primary">Save in this browser</button></form>)");
  return page.finish();
}

http::Response save_settings(const Visit& visit) {
  constexpr int year = 365 * 24 * 60 * 60;
  http::Response response = http::redirect(visit.links.to("settings", {{"saved", "1"}}), 303);
  for (const Setting& setting : settings) {
    const std::string_view value = visit.request.parameter(setting.name);
    response.headers.emplace_back(
        "Set-Cookie", fmt::format("{}{}={}; Path=/; Max-Age={}; SameSite=Lax", html::setting_prefix,
                                  setting.name, http::encode_component(value), value.empty() ? 0 : year));
  }
  return response;
}

http::Response open_in_editor(const Visit& visit) {
  const service::File file = service::open_file(visit.session, visit.path, visit.revision);
  const std::string checkout = service::normalize_path(html::setting(visit.request, "checkout"));
  if (checkout.empty()) return http::redirect(visit.links.at("").to("settings", {{"editing", "1"}}));
  const bool is_of_project = file_name_of(checkout) == file.project().name;
  const std::string path =
      fmt::format("/{}/{}", checkout, is_of_project ? path_in_project(file) : file.path());
  return http::redirect(
      editor_url(html::setting(visit.request, "editor"), path, visit.number("line", 1, UINT32_MAX)));
}

}  // namespace descry::web
