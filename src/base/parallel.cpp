#include "base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace descry {

size_t core_count() { return static_cast<size_t>(tbb::info::default_concurrency()); }

// A single item never touches the pool, whose start-up would dominate a quick terminal search.
// Isolation keeps a waiting thread from taking on another request's slow work.

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  if (count == 1) work(0);
  if (count <= 1) return;
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, work); });
}

void run_both(size_t bytes, const std::function<void()>& first, const std::function<void()>& second) {
  constexpr size_t worth_waking_a_core = size_t{128} << 10;
  if (bytes >= worth_waking_a_core)
    return parallel_for(2, [&](size_t task) { (task == 0 ? first : second)(); });
  first();
  second();
}

void parallel_in_order(size_t count, size_t window, const std::function<void(size_t)>& produce,
                       const std::function<bool(size_t)>& consume,
                       const std::function<void(size_t)>& prepare) {
  if (count == 1) {
    if (prepare) prepare(0);
    produce(0);
    consume(0);
  }
  if (count <= 1) return;

  size_t next = 0;
  std::atomic<bool> wanted = true;
  const auto start = [&](tbb::flow_control& flow) {
    if (next == count || !wanted) {
      flow.stop();
    } else if (prepare) {
      prepare(next);
    }
    return next++;
  };
  const auto work = [&](size_t item) {
    if (wanted) produce(item);
    return item;
  };
  const auto deliver = [&](size_t item) {
    if (wanted) wanted = consume(item);
  };
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(window,
                           tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, start) &
                               tbb::make_filter<size_t, size_t>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<size_t, void>(tbb::filter_mode::serial_in_order, deliver));
  });
}

}  // namespace descry
