#include "jobs/dataset/draft.hpp"

#include <cerrno>

#include "core/digest.hpp"
#include "core/files.hpp"

namespace raypool::jobs {

Draft::Draft(const Dataset& dataset, const std::string& name)
    : name_(name),
      target_(dataset.folder / name),
      path_(dataset.drafts / digestOf(target_.native())) {
    try {
        file_ = platform::openFile(path_, "wb");
    } catch (const std::system_error& cause) {
        throwCannotWrite(target_, cause);
    }
}

Draft::~Draft() {
    if (std::error_code harmless; !path_.empty()) remove(path_, harmless);
}

void Draft::append(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size())
        throwCannotWrite(target_, std::system_error(errno, std::generic_category()));
}

void Draft::close() try {
    const platform::File file = std::move(file_);
    if (!file) return;
    if (std::fflush(file.get()) != 0) throw std::system_error(errno, std::generic_category());
    platform::syncToDisk(file.get());
} catch (const std::system_error& cause) {
    throwCannotWrite(target_, cause);
}

void Draft::moveIn() {
    close();
    std::error_code failure;
    rename(path_, target_, failure);
    if (failure == std::errc::no_such_file_or_directory) {
        makeFolder(target_.parent_path());
        rename(path_, target_, failure);
    }
    if (failure) throwCannotWrite(target_, std::system_error(failure));
    path_.clear();
}

}  // namespace raypool::jobs
