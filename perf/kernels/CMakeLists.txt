# The evaluation's kernels, compiled once for each tier. Each is a shared library that hides its
# symbols, so that the linker cannot give one tier the inline functions of another.
function(chuhe_kernels name kernel)
    add_library(kernels_${name} SHARED kernels.cpp)
    set_target_properties(kernels_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    target_include_directories(kernels_${name} PRIVATE "${PROJECT_SOURCE_DIR}")
    target_compile_definitions(kernels_${name} PRIVATE
        CHUHE_KERNEL=${kernel} CHUHE_KERNELS=${name}_kernels)
    target_compile_options(kernels_${name} PRIVATE ${CHUHE_WARNINGS} ${ARGN})
    target_link_libraries(kernels_${name} PRIVATE xsimd)
    target_link_libraries(eval_benchmark PRIVATE kernels_${name})
endfunction()

chuhe_kernels(scalar ScalarKernel -fno-tree-vectorize -fno-tree-slp-vectorize)
chuhe_kernels(base SimdKernel ${flags_${CHUHE_BASE_TIER}})
if(CHUHE_BASE_TIER STREQUAL sse2)
    chuhe_kernels(avx2 SimdKernel ${flags_avx2})
    chuhe_kernels(avx512 SimdKernel ${flags_avx512})
endif()
