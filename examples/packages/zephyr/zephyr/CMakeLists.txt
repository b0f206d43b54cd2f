if(CONFIG_PREFLITE)
  zephyr_include_directories("${CMAKE_CURRENT_LIST_DIR}/../include")
endif()
