// Work spread over the shared thread pool. Calls may nest and may come from many threads at once.
#pragma once

#include <cstddef>
#include <functional>

namespace descry {

size_t core_count();

// Calls `work(i)` for each i below `count` and waits. Rethrows the first exception.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

// For two passes over so many bytes: side by side if they are many, or else in turn.
void run_both(size_t bytes, const std::function<void()>& first, const std::function<void()>& second);

// Calls `produce(i)` in parallel, and `consume(i)` one at a time in order of i, until that returns false.
// Fewer than `window` items lie between the two, so a ring of that size can carry the results.
// If set, `prepare(i)` comes before `produce(i)`, also one at a time and in order.
void parallel_in_order(size_t count, size_t window, const std::function<void(size_t)>& produce,
                       const std::function<bool(size_t)>& consume,
                       const std::function<void(size_t)>& prepare = {});

}  // namespace descry
