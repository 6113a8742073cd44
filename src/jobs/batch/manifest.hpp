#pragma once

#include "core/file_lock.hpp"
#include "jobs/batch/plan.hpp"

// The options of a folder's batch, so that runs with other options never share it.
namespace raypool::jobs {

// Throws if the statistics could not be written, or would replace an input.
void makeOutputFolder(const Batch& job);

// Makes the folder this job's, and its other shards', for as long as the lock is held. Throws, and
// changes nothing, if it holds pictures of other options, if such a batch is running in it, or if
// the job would replace one of its own inputs.
FileLock claimOutput(const Batch& job);

// The last process to leave the folder takes the lock's file with it.
void releaseOutput(const Batch& job, FileLock claim);

// Throws if a job with other options has claimed the folder since, as it can without file locks.
void checkClaim(const Batch& job);

}  // namespace raypool::jobs
