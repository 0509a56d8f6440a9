// API v1's protocol for slow work: a 202 names a status URL, which later gives the work's own answer.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "routing/route.h"

namespace descry::api {

// Thread-safe. Tasks run one at a time, in order.
class Tasks {
 public:
  using Work = std::function<http::Response()>;

  Tasks();
  // Waits for the running task, and drops the queued ones.
  ~Tasks();

  // `work` outlives the call.
  http::Response start(const routing::Call& call, Work work);
  // GET and DELETE status/{id}. Only the user who started a task can see it.
  http::Response status(const routing::Call& call) const;
  http::Response forget(const routing::Call& call);

 private:
  struct Task {
    std::string id;
    std::string user;
    Work work;
    std::optional<http::Response> outcome;
  };

  void run();
  std::list<Task>::const_iterator find(const routing::Call& call) const;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Task> tasks_;  // Oldest first.
  std::deque<Task*> queue_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace descry::api
