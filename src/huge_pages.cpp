// Asks Linux to back the program's large arrays with huge pages, as NumPy does. Faulting them in page by page
// would take a quarter of the time that a large model needs to load.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

void* operator new(std::size_t size) {
    constexpr std::size_t kLarge = std::size_t{4} << 20U;
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    if (memory == nullptr) throw std::bad_alloc();
    void* first_page = memory;
    if (size >= kLarge && std::align(static_cast<std::size_t>(getpagesize()), 1, first_page, size) != nullptr)
        madvise(first_page, size, MADV_HUGEPAGE);
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
