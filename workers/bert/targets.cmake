add_folder(bert_data bert/data USES formats tokenizer)
if(CORPUSMILL_BERT)
  find_package(Torch REQUIRED GLOBAL)
  find_package(OpenMP REQUIRED GLOBAL)
  import_library(mpi mpi.h)
  find_program(CORPUSMILL_MPIEXEC NAMES mpiexec.gforker mpiexec REQUIRED)
  # MPICH's launcher for one machine is a single file, and opens no port.
  if(CORPUSMILL_MPIEXEC MATCHES "gforker$")
    install(PROGRAMS ${CORPUSMILL_MPIEXEC} DESTINATION lib/corpusmill RENAME mpiexec)
  endif()

  add_folder(bert_kernels bert/kernels)
  # Clang cannot clone a function for several instruction sets once its unit has called it.
  set_target_properties(bert_kernels PROPERTIES UNITY_BUILD OFF)
  # Neither flag changes a result; they let loops with comparisons and square roots become SIMD code.
  target_compile_options(bert_kernels PRIVATE -fopenmp-simd -fno-trapping-math -fno-math-errno)
  add_folder(bert_output bert/output USES formats tokenizer Boost::headers)
  add_folder(bert_ranks bert/ranks USES task lib::mpi)
  target_compile_definitions(bert_ranks PRIVATE CORPUSMILL_MPIEXEC="${CORPUSMILL_MPIEXEC}" MPICH_SKIP_MPICXX
                                                OMPI_SKIP_MPICXX)
  add_folder(bert bert USES bert_data bert_kernels bert_output bert_ranks torch OpenMP::OpenMP_CXX)

  if(TARGET torch_cuda OR TARGET torch_hip)
    find_path(NCCL_INCLUDE_DIR NAMES nccl.h rccl/rccl.h)
    if(NCCL_INCLUDE_DIR)
      target_include_directories(bert SYSTEM PRIVATE ${NCCL_INCLUDE_DIR})
      set_source_files_properties(bert/nccl_channel.cpp PROPERTIES COMPILE_DEFINITIONS USE_C10D_NCCL)
    else()
      message(WARNING "No nccl.h or rccl/rccl.h, so the trainer will use one GPU at most. Set NCCL_INCLUDE_DIR")
    endif()
  endif()

  add_program(corpusmill-train-bert train_bert_main.cpp bert)
endif()
