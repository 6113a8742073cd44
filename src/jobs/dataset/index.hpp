#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "jobs/dataset/draft.hpp"
#include "jobs/dataset/record.hpp"

namespace raypool::jobs {

// A record names categories and models, since their numbers depend on all the pictures.
struct Numbering {
    std::map<std::string, uint32_t> categories;
    std::map<Json, uint32_t> models;  // by their category and the digest of their shape
};

// A JSON array or object in a draft, with an item on each line. It holds none of them in memory.
class JsonList {
public:
    JsonList(Draft& draft, std::string_view opening) : draft_(draft) { draft.append(opening); }

    void add(const Json& item) { addText(asciiJson(item)); }
    void add(uint32_t key, const Json& item) {
        addText(fmt::format("\"{}\":{}", key, asciiJson(item)));
    }

private:
    void addText(const std::string& text) {
        draft_.append(std::exchange(isEmpty_, false) ? "\n" : ",\n");
        draft_.append(text);
    }

    Draft& draft_;
    bool isEmpty_ = true;
};

// The drafts of an index's files.
using IndexDrafts = std::list<Draft>;

}  // namespace raypool::jobs
