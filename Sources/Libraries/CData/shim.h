#include <unicode/ucol.h>
#include <unicode/udat.h>
#include <yajl/yajl_parse.h>
#include <zip.h>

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

typedef __typeof__(&zip_source_buffer_create) ZipCreateSource;
typedef __typeof__(&zip_source_free) ZipFreeSource;
typedef __typeof__(&zip_open_from_source) ZipOpen;
typedef __typeof__(&zip_discard) ZipClose;
typedef __typeof__(&zip_fopen) ZipOpenEntry;
typedef __typeof__(&zip_fread) ZipReadEntry;
typedef __typeof__(&zip_fclose) ZipCloseEntry;

// ICU's file and functions carry its version in their names.
static const int ICUVersion = U_ICU_VERSION_MAJOR_NUM;
typedef __typeof__(&ucol_open) ICUOpenCollator;
typedef __typeof__(&ucol_strcollUTF8) ICUCompare;
typedef __typeof__(&udat_open) ICUOpenDateFormat;
typedef __typeof__(&udat_getSymbols) ICUGetDateSymbol;
typedef __typeof__(&udat_close) ICUCloseDateFormat;

// The one function of md4c-html that is used.
typedef int (*MarkdownToHTML)(const char *text, unsigned size, void (*write)(const char *, unsigned, void *),
                              void *context, unsigned parserFlags, unsigned rendererFlags);
