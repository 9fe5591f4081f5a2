#include "minirt/app/program.hpp"

int main(int argc, char** argv) { return minirt::run_program(argc, argv); }
