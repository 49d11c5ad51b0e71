#include <microhttpd.h>

// The library is loaded at run time, so its functions are called through pointers of these types.
typedef __typeof__(&MHD_stop_daemon) HTTPStopDaemon;
typedef __typeof__(&MHD_get_connection_values_n) HTTPGetValues;
typedef __typeof__(&MHD_create_response_from_buffer) HTTPCreateResponse;
typedef __typeof__(&MHD_add_response_header) HTTPAddHeader;
typedef __typeof__(&MHD_queue_response) HTTPQueueResponse;
typedef __typeof__(&MHD_destroy_response) HTTPDestroyResponse;

// Swift cannot call a variadic function.
static inline struct MHD_Daemon *HTTPStart(void *start, MHD_AccessHandlerCallback handler, void *context,
                                           const struct MHD_OptionItem *options) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC;
  __typeof__(&MHD_start_daemon) startDaemon = start;
  return startDaemon(flags, 0, NULL, NULL, handler, context, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}
