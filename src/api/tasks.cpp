#include "api/tasks.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "http/json.h"

namespace descry::api {
namespace {

constexpr size_t max_tasks = 10'000;

std::string random_uuid() {
  std::random_device random;
  return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:04x}{:08x}", random(), random() & 0xFFFF,
                     random() & 0xFFF, random() & 0xFFF, random() & 0xFFFF, random());
}

http::Response outcome_of(const Tasks::Work& work) {
  try {
    return work();
  } catch (const std::exception& error) {
    const auto* known = dynamic_cast<const Error*>(&error);
    return http::json_response(http::JsonObject{{"message", error.what()}},
                               known != nullptr ? routing::status_for(known->kind()) : 500);
  }
}

}  // namespace

Tasks::Tasks() : thread_([this] { run(); }) {}

Tasks::~Tasks() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

http::Response Tasks::start(const routing::Call& call, Work work) {
  const std::scoped_lock lock(mutex_);
  if (tasks_.size() >= max_tasks) {
    if (!tasks_.front().outcome) {
      throw Error(ErrorKind::limit_exceeded, fmt::format("{} tasks are waiting; try again later", max_tasks));
    }
    tasks_.pop_front();
  }
  Task& task = tasks_.emplace_back(random_uuid(), call.session.identity().name, std::move(work));
  queue_.push_back(&task);
  changed_.notify_one();
  return http::redirect(call.request.origin + call.request.base + "/api/v1/status/" + task.id, 202);
}

std::list<Tasks::Task>::const_iterator Tasks::find(const routing::Call& call) const {
  const auto task = std::find_if(tasks_.begin(), tasks_.end(), [&](const Task& candidate) {
    return candidate.id == call.captures[0] && candidate.user == call.session.identity().name;
  });
  if (task == tasks_.end()) throw Error(ErrorKind::not_found, "no task " + call.captures[0]);
  return task;
}

http::Response Tasks::status(const routing::Call& call) const {
  const std::scoped_lock lock(mutex_);
  return find(call)->outcome.value_or(http::Response{.status = 202});
}

http::Response Tasks::forget(const routing::Call& call) {
  const std::scoped_lock lock(mutex_);
  const auto task = find(call);
  if (!task->outcome) throw Error(ErrorKind::invalid_input, "the task has not finished");
  tasks_.erase(task);
  return {};
}

void Tasks::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (stopping_) return;
    Task& task = *queue_.front();
    queue_.pop_front();
    const Work work = std::move(task.work);
    lock.unlock();
    http::Response outcome = outcome_of(work);
    lock.lock();
    task.outcome = std::move(outcome);
  }
}

}  // namespace descry::api
