#include "server/daemon.h"

#include <fmt/core.h>

#include "history/update.h"

namespace descry::server {
namespace {

http::ServerOptions options_from(const config::Server& settings) {
  return {.max_connections = static_cast<size_t>(settings.max_connections),
          .max_body_bytes = static_cast<size_t>(settings.max_request_bytes),
          .client_time_limit = std::chrono::seconds(settings.client_timeout_seconds),
          .work_time_limit = std::chrono::seconds(settings.search_timeout_seconds),
          .tls_certificate = settings.tls_certificate,
          .tls_key = settings.tls_key,
          .headers = default_headers()};
}

Reach reach_of(const http::Server& server) { return server.is_loopback() ? Reach::loopback : Reach::network; }

}  // namespace

Daemon::Daemon(const store::DataDirectory& data, Loader load)
    : load_(std::move(load)),
      service_(data, load_(), history::matcher(data)),
      address_(service_.config()->server.listen),
      log_(service_.config()->server),
      server_(address_.host, address_.port),
      upkeep_(checked_service(), log_),
      application_(service_, host(), log_, metrics_),
      files_loaded_(watched_files()),
      files_seen_(files_loaded_) {
  if (!upkeep_.follows_sources()) data.open();
  server_.start(std::bind_front(&Application::handle, &application_));
}

Daemon::~Daemon() {
  server_.stop();
  upkeep_.cancel();
}

// What can be refused is refused before indexing starts.
const service::Service& Daemon::checked_service() {
  check_exposure(*service_.config(), reach_of(server_));
  server_.configure(options_from(service_.config()->server));
  return service_;
}

Host Daemon::host() {
  const api::Upkeep upkeep{
      .update =
          [this](const std::vector<std::string>& projects) {
            upkeep_.update({.only_projects = projects, .restore_projects = projects, .fetch_remotes = true});
          },
      .withdraw = [this](const std::string& project) { upkeep_.update({.drop_projects = {project}}); },
      .clear =
          [this](const std::string& project) {
            upkeep_.update({.only_projects = {project}, .clear_projects = {project}});
          },
      .reload_configuration =
          [this] {
            if (const auto problem = reload()) throw Error(ErrorKind::invalid_input, *problem);
          },
      .note_push = [this](const std::vector<std::string>& urls) { upkeep_.note_push(urls); }};
  return {.reach = reach_of(server_),
          .upkeep = upkeep,
          .progress =
              [this] {
                const indexer::Progress& progress = upkeep_.progress();
                return web::IndexingProgress{progress.files_found, progress.bytes_to_read,
                                             progress.bytes_read};
              },
          .gauges =
              [this] {
                return Metrics::Gauges{.connections = server_.connections(),
                                       .update_failed = upkeep_.last_update_failed()};
              }};
}

std::string Daemon::url() const {
  const auto config = service_.config();
  const config::Server& settings = config->server;
  std::string host = address_.host == "0.0.0.0" || address_.host == "::" ? "localhost" : address_.host;
  if (host.find(':') != std::string::npos) host = "[" + host + "]";
  return fmt::format("{}://{}:{}{}/", settings.tls_certificate.empty() ? "http" : "https", host,
                     server_.port(), settings.prefix);
}

void Daemon::apply(config::Config config) {
  const bool moves = std::exchange(config.server.listen, address_) != address_;
  check_exposure(config, reach_of(server_));
  // Tried apart first, so that a refusal leaves nothing half changed.
  const Log trial_log(config.server);
  const service::Service trial_service(service_.data(), config);
  server_.configure(options_from(config.server));
  log_.configure(config.server);
  service_.reconfigure(std::move(config));
  upkeep_.reconfigure();
  if (moves) log_.event(Level::warning, "server.listen takes effect at the next start");
}

std::optional<std::string> Daemon::reload() {
  const std::scoped_lock lock(reloading_);
  files_loaded_ = watched_files();
  try {
    apply(load_());
  } catch (const std::exception& error) {
    metrics_.note_reload(false);
    log_.event(Level::error, "the new configuration is refused, and the old one stays",
               {{"cause", error.what()}});
    return error.what();
  }
  metrics_.note_reload(true);
  log_.event(Level::info, "the configuration was reloaded");
  return std::nullopt;
}

void Daemon::reload_if_changed() {
  {
    const std::scoped_lock lock(reloading_);
    const std::string earlier = std::exchange(files_seen_, watched_files());
    if (files_seen_.empty() || files_seen_ != earlier || files_seen_ == files_loaded_) return;
  }
  reload();
}

// Empty while the configuration is missing or empty, as it is for a moment when some editors save it.
std::string Daemon::watched_files() const {
  const auto config = service_.config();
  try {
    const std::string text = config->file.empty() ? "" : read_file(config->file);
    const fs::path& certificate = config->server.tls_certificate;
    return text.empty() || certificate.empty()
               ? text
               : text + read_file(certificate) + read_file(config->server.tls_key);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace descry::server
