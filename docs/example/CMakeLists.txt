cmake_minimum_required(VERSION 3.25)
project(example CXX)

set(CHUHE_GIT_URL "" CACHE STRING "Fetch Chuhe from here, and do not use an installed one")
if(CHUHE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(chuhe GIT_REPOSITORY "${CHUHE_GIT_URL}" GIT_TAG origin/HEAD)
    FetchContent_MakeAvailable(chuhe)
else()
    find_package(chuhe 0.2 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE chuhe::chuhe)
