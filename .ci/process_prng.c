// Rust's standard library takes ProcessPrng from bcryptprimitives.dll, which Wine 8 lacks. Only the tests load this.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T len) { return RtlGenRandom(data, (ULONG)len); }
