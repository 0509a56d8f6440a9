#include "http/client.h"

#include <curl/curl.h>

#include <memory>

#include "base/error.h"
#include "base/on_demand.h"
#include "base/unicode.h"

namespace descry::http {
namespace {

DESCRY_ON_DEMAND(LIBCURL, curl_easy_cleanup);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_getinfo);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_init);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_nextheader);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_perform);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_setopt);
DESCRY_ON_DEMAND(LIBCURL, curl_easy_strerror);
DESCRY_ON_DEMAND(LIBCURL, curl_slist_append);
DESCRY_ON_DEMAND(LIBCURL, curl_slist_free_all);

struct Sink {
  std::string& body;
  size_t limit;
};

size_t append_to_sink(char* bytes, size_t /*one*/, size_t size, void* context) {
  const Sink& sink = *static_cast<Sink*>(context);
  if (sink.body.size() + size > sink.limit) return 0;
  sink.body.append(bytes, size);
  return size;
}

void read_head(CURL* transfer, Response& response) {
  long status = 0;
  curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  for (curl_header* header = nullptr;
       (header = curl_easy_nextheader(transfer, CURLH_HEADER, -1, header)) != nullptr;) {
    const auto& [name, value] = response.headers.emplace_back(fold_case(header->name), header->value);
    if (name == "content-type") response.content_type = value;
  }
}

}  // namespace

Response fetch(const Outgoing& request) {
  const std::unique_ptr<CURL, decltype(curl_easy_cleanup)> transfer(curl_easy_init(), curl_easy_cleanup);
  std::unique_ptr<curl_slist, decltype(curl_slist_free_all)> headers(nullptr, curl_slist_free_all);
  for (const auto& [name, value] : request.headers) {
    headers.reset(curl_slist_append(headers.release(), std::string(name).append(": ").append(value).c_str()));
  }
  Response response;
  Sink sink{response.body, request.max_response_bytes};
  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(transfer.get(), option, value); };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_USERAGENT, "descry");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.time_limit.count()));
  set(CURLOPT_WRITEFUNCTION, &append_to_sink);
  set(CURLOPT_WRITEDATA, &sink);
  if (!request.ca_file.empty()) set(CURLOPT_CAINFO, request.ca_file.c_str());
  if (!request.body.empty()) {
    set(CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    set(CURLOPT_POSTFIELDS, request.body.data());
  }
  if (const CURLcode result = curl_easy_perform(transfer.get()); result != CURLE_OK) {
    const char* reason = result == CURLE_WRITE_ERROR ? "the answer is too large" : curl_easy_strerror(result);
    throw Error(ErrorKind::unavailable, "cannot fetch " + request.url + ": " + reason);
  }
  read_head(transfer.get(), response);
  return response;
}

}  // namespace descry::http
