#include <stddef.h>
#include <isa-l/igzip_lib.h>
#include <isa-l/crc.h>

// Swift imports neither computed macros nor the long arrays inside the stream, so C gives both sizes.
static inline size_t deflate_workspace_size(void) { return ISAL_DEF_LVL1_DEFAULT; }
static inline size_t deflate_stream_size(void) { return sizeof(struct isal_zstream); }
