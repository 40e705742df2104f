// A host program may have set a locale with a decimal comma. The C library's formatting is called between these two,
// with nothing that can fail and no callback, so that pleat's text is the same everywhere. Only this thread is
// affected.
#pragma once
#include "support/failure.h"
#include <locale.h>
#include <stdio.h>

// Returns the locale to go back to.
static inline locale_t c_locale_enter(void) { return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0)); }

static inline void c_locale_leave(locale_t outer) {
  locale_t own = uselocale(outer);
  if (own != outer) freelocale(own);
}

// As vsnprintf.
PRINTF_LIKE(3, 0) static inline int c_locale_vformat(char *text, size_t size, const char *format, va_list arguments) {
  locale_t outer = c_locale_enter();
  int length = vsnprintf(text, size, format, arguments);
  c_locale_leave(outer);
  return length;
}
