// jemalloc's settings. By default it keeps freed pages for ten seconds, or for as long as their thread is
// idle, which added 130 MiB to the peak of indexing Chromium.
extern "C" {
[[gnu::visibility(
    "default")]] const char* malloc_conf =  // NOLINT(*-non-const-global-variables): its interface.
    "background_thread:true,dirty_decay_ms:1000,oversize_threshold:67108864";
}
