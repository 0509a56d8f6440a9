// What the API says of one file or directory.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "api/descriptions.h"
#include "history/history.h"
#include "routing/route.h"

namespace descry::api {

http::Response file_content(const routing::Call& call);
http::Response file_genre(const routing::Call& call);
http::Response file_definitions(const routing::Call& call);
http::Response listing(const routing::Call& call, const PathDescriptions& descriptions);
http::Response log(const routing::Call& call, const history::History& history);
http::Response annotation(const routing::Call& call, const history::History& history);

}  // namespace descry::api
