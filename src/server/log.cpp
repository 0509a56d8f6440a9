#include "server/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "base/error.h"

namespace descry::server {
namespace {

// A logger whose pattern supplies the time and the level.
class Output {
 public:
  Output(spdlog::sink_ptr sink, bool is_json)
      : logger_(std::make_shared<spdlog::logger>("", std::move(sink))), is_json_(is_json) {
    logger_->set_pattern(is_json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v)" : "%Y-%m-%dT%TZ %l: %v",
                         spdlog::pattern_time_type::utc);
    logger_->flush_on(spdlog::level::info);
  }

  void write(spdlog::level::level_enum level, std::string_view message,
             const http::JsonObject& fields) const {
    const std::string quoted = http::to_text(http::Json(message));
    std::string line = is_json_ ? R"("message":)" + quoted : quoted.substr(1, quoted.size() - 2);
    for (const auto& field : fields) {
      line.append(is_json_ ? ",\"" : " ").append(field.key()).append(is_json_ ? "\":" : "=");
      line += http::to_text(field.value());
    }
    if (is_json_) line += '}';
    logger_->log(spdlog::source_loc(), level, spdlog::string_view_t(line));
  }

 private:
  std::shared_ptr<spdlog::logger> logger_;
  bool is_json_;
};

spdlog::sink_ptr file_sink(const fs::path& path) {
  try {
    return std::make_shared<spdlog::sinks::basic_file_sink_mt>(path.string());
  } catch (const spdlog::spdlog_ex& error) {
    throw Error(ErrorKind::unavailable, std::string(error.what()) + "; change server.access_log");
  }
}

}  // namespace

struct Log::Outputs {
  Output events;
  std::optional<Output> requests;
};

void Log::configure(const config::Server& settings) {
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const bool is_json = settings.log_format.empty() ? !on_terminal : settings.log_format == "json";
  Outputs outputs{.events = Output(std::make_shared<spdlog::sinks::stderr_sink_mt>(), is_json)};
  if (!settings.access_log.empty()) {
    outputs.requests.emplace(file_sink(settings.access_log), settings.log_format != "text");
  } else if (!on_terminal && (settings.auth.has_sign_in() || !settings.auth.tokens.empty())) {
    outputs.requests = outputs.events;
  }
  const std::scoped_lock lock(mutex_);
  outputs_ = std::make_shared<const Outputs>(std::move(outputs));
}

std::shared_ptr<const Log::Outputs> Log::outputs() const {
  const std::scoped_lock lock(mutex_);
  return outputs_;
}

void Log::event(Level level, std::string_view message, const http::JsonObject& fields) const {
  const auto severity = level == Level::warning ? spdlog::level::warn : spdlog::level::err;
  outputs()->events.write(level == Level::info ? spdlog::level::info : severity, message, fields);
}

bool Log::records_requests() const { return outputs()->requests.has_value(); }

void Log::request(const http::JsonObject& fields) const {
  const auto current = outputs();
  if (current->requests) current->requests->write(spdlog::level::info, "request", fields);
}

}  // namespace descry::server
