#include <mimalloc.h>

// Only a release build of the command links mimalloc, so its functions are called through pointers of these types.
typedef __typeof__(&mi_version) AllocatorVersion;
typedef __typeof__(&mi_option_disable) AllocatorDisable;
typedef __typeof__(&mi_reserve_os_memory) AllocatorReserve;
