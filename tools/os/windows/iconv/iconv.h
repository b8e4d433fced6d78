// MinGW has no iconv. This is as much of it as engine/records uses, on Windows's code pages.
#pragma once

#include <cstddef>

void* iconv_open(const char* to, const char* from);
std::size_t iconv(void* converter, char** input, std::size_t* unread, char** output,
                  std::size_t* room);
int iconv_close(void* converter);
