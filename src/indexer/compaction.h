// Keeps an index that is updated for months as small and as quick as a fresh one.
#pragma once

#include "base/cancellation.h"
#include "lang/language.h"
#include "store/data_directory.h"

namespace descry::indexer {

// Rewrites the live blobs of segments that are largely dead, or small and many, and publishes the result.
// It needs neither the source tree nor ctags. The caller holds the writing lock.
void compact(const store::DataDirectory& data, const lang::Languages& languages, size_t memory_budget,
             const Cancellation& cancellation);

}  // namespace descry::indexer
