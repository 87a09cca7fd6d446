# The C library as the target voxstep::voxstep, for add_subdirectory or, once installed, find_package.
cmake_minimum_required(VERSION 3.21)

set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/voxstep.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} version_macros REGEX "^#define VXS_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version_macros}")
list(JOIN version . version)
project(voxstep VERSION ${version} DESCRIPTION "Deterministic movement and collision for voxel worlds" LANGUAGES C)

option(VOXSTEP_INSTALL "Install Voxstep's library, header and package files" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
include(GNUInstallDirs)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
add_library(voxstep STATIC ${sources})
add_library(voxstep::voxstep ALIAS voxstep)
target_include_directories(voxstep PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(voxstep PRIVATE $<$<BOOL:${UNIX}>:m>)
set_target_properties(voxstep PROPERTIES
  C_STANDARD 11
  C_EXTENSIONS OFF
  POSITION_INDEPENDENT_CODE ON
  # Each source names its private functions without regard to the others.
  UNITY_BUILD OFF
  # Inlined into the caller, our arithmetic would be compiled with the caller's flags.
  INTERPROCEDURAL_OPTIMIZATION OFF)

# What determinism needs. These come after the enclosing project's flags, and so override them.
if(MSVC)
  target_compile_options(voxstep PRIVATE /fp:strict)
else()
  target_compile_options(voxstep PRIVATE
    "SHELL:-fno-fast-math -fno-unsafe-math-optimizations -ffp-contract=off -fno-math-errno -fno-lto")
  # For speed: vectorising what is already written for SIMD makes it a tenth slower.
  target_compile_options(voxstep PRIVATE -fno-tree-vectorize)
endif()

if(VOXSTEP_INSTALL)
  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/voxstep)
  install(TARGETS voxstep EXPORT voxstep)
  install(FILES ${header} TYPE INCLUDE)
  install(EXPORT voxstep NAMESPACE voxstep:: FILE voxstepConfig.cmake DESTINATION ${package_folder})

  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(voxstepConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES ${PROJECT_BINARY_DIR}/voxstepConfigVersion.cmake DESTINATION ${package_folder})

  # Relative, so that the file stays right under `cmake --install --prefix`.
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(voxstep.pc.in voxstep.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/voxstep.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
