#include "http/server.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "base/unicode.h"
#include "http/compression.h"
#include "http/connection.h"
#include "http/watchdog.h"

namespace descry::http {
namespace {

constexpr size_t max_spare_threads = 8;
constexpr auto farewell_time_limit = std::chrono::seconds(1);

struct Settings {
  ServerOptions options;
  std::unique_ptr<Tls> tls;
};

Pairs form_fields(const Request& request) {
  if (!request.header("content-type").starts_with("application/x-www-form-urlencoded")) return {};
  try {
    return decode_parameters(request.body);
  } catch (const Error&) {
    return {};  // curl labels any body as a form.
  }
}

Request to_request(Incoming& incoming, const Connection& connection, const Settings& settings) {
  const std::string_view target = incoming.target;
  if (!target.starts_with('/')) throw Error(ErrorKind::invalid_input, "the address must start with a slash");
  const size_t query = std::min(target.find('?'), target.size());
  Request request{.method = incoming.method == "HEAD" ? "GET" : incoming.method,
                  .path = decode_path(target.substr(0, query)),
                  .parameters = decode_parameters(target.substr(std::min(query + 1, target.size()))),
                  .headers = std::move(incoming.headers),
                  .body = std::move(incoming.body),
                  .peer = connection.peer()};
  request.origin = (settings.tls ? "https://" : "http://") + std::string(request.header("host"));
  for (auto& field : form_fields(request)) request.parameters.push_back(std::move(field));
  return request;
}

void add_missing_headers(Response& response, const Pairs& headers) {
  const auto same_letter = [](char left, char right) { return ascii_lower(left) == ascii_lower(right); };
  for (const auto& header : headers) {
    const bool is_set = std::any_of(response.headers.begin(), response.headers.end(), [&](const auto& own) {
      return std::equal(own.first.begin(), own.first.end(), header.first.begin(), header.first.end(),
                        same_letter);
    });
    if (!is_set) response.headers.push_back(header);
  }
}

}  // namespace

class Server::Implementation {
 public:
  Implementation(const std::string& host, uint16_t port) : listener_(host, port) {}

  const Listener& listener() const { return listener_; }
  size_t connections() const { return watchdog_.connections(); }

  void configure(ServerOptions options) {
    auto settings = std::make_shared<Settings>();
    if (!options.tls_certificate.empty()) {
      settings->tls = std::make_unique<Tls>(options.tls_certificate, options.tls_key);
    }
    settings->options = std::move(options);
    const std::scoped_lock lock(mutex_);
    settings_ = std::move(settings);
  }

  void start(Handler handler) {
    handler_ = std::move(handler);
    const std::scoped_lock lock(mutex_);
    add_thread();
  }

  void stop() {
    std::unique_lock lock(mutex_);
    if (stopping_.exchange(true)) return;
    const auto grace = settings_->options.work_time_limit;
    lock.unlock();
    listener_.close();
    watchdog_.drain(grace);
    // Once stopping, no thread changes these lists.
    for (std::thread& thread : threads_) thread.join();
    if (retired_.joinable()) retired_.join();
  }

 private:
  using ThreadPlace = std::list<std::thread>::iterator;

  // With the mutex held.
  void add_thread() {
    const auto place = threads_.emplace(threads_.end());
    try {
      *place = std::thread([this, place] { accept_clients(place); });
      ++spare_threads_;
    } catch (const std::system_error&) {
      threads_.erase(place);  // The system allows no more: new clients wait for a thread to come free.
    }
  }

  void accept_clients(ThreadPlace place) {
    while (auto connection = listener_.accept()) {
      std::unique_lock lock(mutex_);
      if (--spare_threads_ == 0 && !stopping_) add_thread();
      const std::shared_ptr<const Settings> settings = settings_;
      lock.unlock();
      try {
        converse(*connection, *settings);
        connection.reset();
      } catch (const std::exception&) {
        // Out of memory, or a header of over 64 KiB to send: it costs this client alone.
        connection.reset();
      }
      lock.lock();
      if (spare_threads_ >= max_spare_threads && !stopping_) {
        // A thread cannot join itself, so each that retires joins the one before.
        std::thread previous = std::exchange(retired_, std::move(*place));
        threads_.erase(place);
        lock.unlock();
        if (previous.joinable()) previous.join();
        return;
      }
      ++spare_threads_;
    }
  }

  void converse(Connection& connection, const Settings& settings) {
    const ServerOptions& options = settings.options;
    Watchdog::Watch watch(watchdog_, connection.socket(), options.client_time_limit, options.max_connections);
    if (settings.tls && !connection.start_tls(*settings.tls)) return;
    while (connection.wait_for_request()) {
      watch.transferring(options.client_time_limit);
      std::optional<Incoming> incoming = connection.receive(max_header_bytes, options.max_body_bytes);
      if (!incoming) return;
      if (!watch.has_room())
        incoming->refusal = plain_text("the server is at its limit of connections; try again\n", 503);
      if (!answer(connection, watch, *incoming, settings)) {
        watch.idle(farewell_time_limit);
        connection.finish();
        return;
      }
      watch.idle(options.client_time_limit);
    }
  }

  // Returns whether the connection may carry another request.
  bool answer(Connection& connection, Watchdog::Watch& watch, Incoming& incoming, const Settings& settings) {
    const ServerOptions& options = settings.options;
    Cancellation cancellation(options.work_time_limit);
    watch.working(cancellation);
    Response response =
        incoming.refusal ? *incoming.refusal : respond(connection, incoming, settings, cancellation);
    watch.transferring(options.client_time_limit);
    add_missing_headers(response, options.headers);
    const Framing framing{.keep_alive = incoming.keep_alive && !incoming.refusal && !stopping_,
                          .with_body = incoming.method != "HEAD"};
    const auto renew_time_limit = [&] { watch.transferring(options.client_time_limit); };
    return connection.send(std::move(response), framing, renew_time_limit) && framing.keep_alive;
  }

  Response respond(const Connection& connection, Incoming& incoming, const Settings& settings,
                   const Cancellation& cancellation) const {
    try {
      Request request = to_request(incoming, connection, settings);
      const bool compresses = !connection.peer_is_loopback() && wants_compression(request);
      Response response = handler_(std::move(request), cancellation);
      if (compresses) compress(response);
      return response;
    } catch (const Error& error) {
      return plain_text(std::string(error.what()) + "\n",
                        error.kind() == ErrorKind::invalid_input ? 400 : 500);
    } catch (const std::exception&) {
      return plain_text("internal error\n", 500);
    }
  }

  Listener listener_;
  Watchdog watchdog_;
  Handler handler_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::shared_ptr<const Settings> settings_ = std::make_shared<Settings>();
  std::list<std::thread> threads_;
  std::thread retired_;
  size_t spare_threads_ = 0;  // Those waiting for a client.
};

Server::Server(const std::string& host, uint16_t port)
    : implementation_(std::make_unique<Implementation>(host, port)) {}
Server::~Server() { stop(); }

uint16_t Server::port() const { return implementation_->listener().port(); }
bool Server::is_loopback() const { return implementation_->listener().is_loopback(); }
size_t Server::connections() const { return implementation_->connections(); }
void Server::configure(ServerOptions options) { implementation_->configure(std::move(options)); }
void Server::start(Handler handler) { implementation_->start(std::move(handler)); }
void Server::stop() { implementation_->stop(); }

}  // namespace descry::http
