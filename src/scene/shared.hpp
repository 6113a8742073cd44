#pragma once

#include <any>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

namespace raypool::scene {

// Whether the caller may write to the target, since nobody else can read it any more.
template <typename T>
bool isSoleOwner(const std::shared_ptr<T>& pointer) {
    // Counting a copy in and out orders the writes after the reads of owners that have just left.
    return pointer.use_count() == 1 && std::shared_ptr<T>(pointer).use_count() == 2;
}

// A number that no earlier call has returned.
inline uint64_t nextSerial() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

// An immutable value that copies share. Whoever holds a copy may rely on it never changing.
template <typename T>
class Shared {
public:
    Shared() : Shared(T{}) {}
    Shared(T value) : block_(std::make_shared<Block>(std::move(value))) {}

    // Its identity, for as long as a copy is held.
    const T* get() const { return &block_->value; }
    const T* operator->() const { return get(); }
    const T& operator*() const { return *get(); }

    // An identity that is never used again, so it can be kept without keeping the value.
    uint64_t serial() const { return block_->serial; }

    // Copies the value if it is shared. Finish writing before any other use of this object.
    T& edit() {
        if (isSoleOwner(block_)) {
            block_->tables.clear();
            block_->serial = nextSerial();
        } else {
            block_ = std::make_shared<Block>(block_->value);
        }
        return block_->value;
    }

    // The result of `make`, which must follow from the value and `key` alone, and be cheap to copy.
    // It is kept with the value: up to `most` results for each place that calls this. Any thread
    // may call, and no lock is held during `make`.
    template <typename Key, typename Make>
    auto derived(const Key& key, const Make& make, size_t most = SIZE_MAX) const {
        using Table = std::map<Key, decltype(make())>;
        static char caller = 0;  // there is one for each type of `make`
        std::unique_lock lock(block_->mutex);
        std::any& slot = block_->tables[&caller];
        Table& table = slot.has_value() ? std::any_cast<Table&>(slot) : slot.emplace<Table>();
        if (const auto found = table.find(key); found != table.end()) return found->second;
        lock.unlock();
        auto made = make();
        lock.lock();
        if (table.size() >= most && !table.contains(key)) table.clear();
        return table.try_emplace(key, std::move(made)).first->second;
    }

    template <typename Make>
    auto derived(const Make& make) const {
        return derived(0, make);
    }

private:
    struct Block {
        explicit Block(T given) : value(std::move(given)) {}

        T value;
        uint64_t serial = nextSerial();
        std::mutex mutex;
        std::map<const void*, std::any> tables;
    };

    std::shared_ptr<Block> block_;
};

}  // namespace raypool::scene
