find_package(LibArchive REQUIRED)
descry_test(content content LibArchive::LibArchive)
descry_fuzzer(class_file content)
descry_fuzzer(manual_page content)
