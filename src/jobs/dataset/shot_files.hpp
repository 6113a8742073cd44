#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "jobs/dataset/record.hpp"

namespace raypool::jobs {

// Writes the files of one picture, and lists them for its record.
class ShotFiles {
public:
    explicit ShotFiles(const Dataset& dataset) : dataset_(dataset) {}

    void write(const std::string& name, std::span<const uint8_t> bytes);

    const Json& list() const { return list_; }

private:
    const Dataset& dataset_;
    Json list_ = Json::array();
};

}  // namespace raypool::jobs
