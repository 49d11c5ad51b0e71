#include <stdint.h>
#include <unicode/uvernum.h>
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

// Foundation has its own copy of ICU's headers, whose types would clash with the system's in a program that imports
// both. So the few stable functions and constants that we use are declared here.
static const int32_t ICULess = -1, ICUUsingDefault = -127, ICUNoStyle = -1, ICULongStyle = 1;
static const int32_t ICUMonths = 1, ICUShortMonths = 2, ICUWeekdays = 3, ICUShortWeekdays = 4, ICULoneMonths = 10;
typedef struct ICUObject *(*ICUOpenCollator)(const char *locale, int32_t *status);
typedef int32_t (*ICUCompare)(const struct ICUObject *collator, const char *a, int32_t aLength, const char *b,
                              int32_t bLength, int32_t *status);
typedef struct ICUObject *(*ICUOpenDateFormat)(int32_t timeStyle, int32_t dateStyle, const char *locale,
                                               const uint16_t *zone, int32_t zoneLength, const uint16_t *pattern,
                                               int32_t patternLength, int32_t *status);
typedef int32_t (*ICUGetDateSymbol)(const struct ICUObject *format, int32_t kind, int32_t index, uint16_t *result,
                                    int32_t room, int32_t *status);
typedef void (*ICUCloseDateFormat)(struct ICUObject *format);
static const int32_t ICUDecimalStyle = 1, ICUDecimalMark = 0, ICUGroupingMark = 1;
typedef struct ICUObject *(*ICUOpenNumberFormat)(int32_t style, const uint16_t *pattern, int32_t patternLength,
                                                 const char *locale, void *parseError, int32_t *status);
typedef int32_t (*ICUGetNumberSymbol)(const struct ICUObject *format, int32_t kind, uint16_t *result, int32_t room,
                                      int32_t *status);
typedef void (*ICUCloseNumberFormat)(struct ICUObject *format);

// The one function of md4c-html that is used.
typedef int (*MarkdownToHTML)(const char *text, unsigned size, void (*write)(const char *, unsigned, void *),
                              void *context, unsigned parserFlags, unsigned rendererFlags);
