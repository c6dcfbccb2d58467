// Preloaded into opt, so that no address is used twice and an address is an exact identity.
#include <new>

void operator delete(void *) noexcept {}
void operator delete(void *, std::size_t) noexcept {}
