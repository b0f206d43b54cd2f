idf_component_register(SRCS main.cc REQUIRES preflite)
