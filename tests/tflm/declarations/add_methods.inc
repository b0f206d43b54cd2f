// Stands for the list that CMake makes from TFLM's header.
ADD_METHOD(AddAbs)
