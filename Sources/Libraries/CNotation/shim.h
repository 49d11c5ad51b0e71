#include <md4c.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The libraries are loaded at run time, so their functions are called through pointers of these types.
typedef __typeof__(&md_parse) MarkdownParse;

// JavaScriptCore's headers lie in a folder that is named after its release, so its stable C interface is declared here.
typedef struct ScriptObject *ScriptRef;
typedef bool (*ScriptSetSignal)(int number);
typedef int (*ScriptSetOption)(const char *name, int isOn);
typedef ScriptRef (*ScriptCreateGroup)(void);
typedef void (*ScriptSetTimeLimit)(ScriptRef group, double seconds, void *callback, void *context);
typedef ScriptRef (*ScriptCreateContext)(ScriptRef group, void *globalClass);
typedef ScriptRef (*ScriptCreateString)(const char *utf8);
typedef void (*ScriptReleaseString)(ScriptRef string);
typedef size_t (*ScriptGetLength)(ScriptRef string);
typedef const uint16_t *(*ScriptGetCharacters)(ScriptRef string);
typedef ScriptRef (*ScriptEvaluate)(ScriptRef context, ScriptRef source, ScriptRef receiver, ScriptRef name, int line,
                                    ScriptRef *exception);
typedef ScriptRef (*ScriptCopyText)(ScriptRef context, ScriptRef value, ScriptRef *exception);
