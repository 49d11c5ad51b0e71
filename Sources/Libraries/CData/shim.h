#include <yajl/yajl_parse.h>

// The libraries are loaded at run time, so their functions are called through pointers of these types.
typedef __typeof__(&yajl_alloc) JSONCreate;
typedef __typeof__(&yajl_parse) JSONParse;
typedef __typeof__(&yajl_complete_parse) JSONFinish;
typedef __typeof__(&yajl_get_bytes_consumed) JSONGetOffset;
typedef __typeof__(&yajl_get_error) JSONGetError;
typedef __typeof__(&yajl_free_error) JSONFreeError;
typedef __typeof__(&yajl_free) JSONDestroy;

// Swift cannot call a function with a variable list of arguments.
static inline void JSONAllow(void *configure, yajl_handle parser, yajl_option option) {
  ((__typeof__(&yajl_config))configure)(parser, option, 1);
}
