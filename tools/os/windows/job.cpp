#include "tools/os/windows/job.h"

#include <cstddef>
#include <vector>

#include "support/error.h"

namespace chuhe::os {

void require(bool succeeded, const std::string& failure) {
    if (!succeeded) {
        std::array<wchar_t, 512> cause{};
        FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                       GetLastError(), 0, cause.data(), cause.size(), nullptr);
        // The text is in the user's language, and a path converts it to UTF-8.
        const std::string text = std::filesystem::path{cause.data()}.string();
        throw InputError{failure + ": " + text.substr(0, text.find_last_not_of(".\r\n") + 1)};
    }
}

Job::Job(const std::filesystem::path& program, std::wstring command_line,
         const std::filesystem::path& folder, std::array<HANDLE, 3> streams, DWORD limits,
         DWORD flags) {
    const std::string failure = "cannot start " + program.string();
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules{};
    rules.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | limits;
    HANDLE new_job = CreateJobObjectW(nullptr, nullptr);
    job.reset(new_job);
    require(job && SetInformationJobObject(new_job, JobObjectExtendedLimitInformation, &rules,
                                           sizeof rules),
            failure);

    // The list may hold only inheritable handles, each once. A GUI may have left a stream out.
    std::vector<Handle> copies;
    std::vector<HANDLE> inherited;
    for (HANDLE& stream : streams) {
        HANDLE self = GetCurrentProcess();
        if (stream != INVALID_HANDLE_VALUE &&
            DuplicateHandle(self, stream, self, &stream, 0, TRUE, DUPLICATE_SAME_ACCESS)) {
            inherited.push_back(copies.emplace_back(stream).get());
        }
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    std::vector<std::byte> storage(size);
    auto* const list = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
    require(InitializeProcThreadAttributeList(list, 2, 0, &size), failure);
    const std::shared_ptr<void> list_owner{list, DeleteProcThreadAttributeList};
    const auto set = [list](DWORD_PTR attribute, HANDLE* handles, std::size_t count) {
        return count == 0 || UpdateProcThreadAttribute(list, 0, attribute, handles,
                                                       count * sizeof(HANDLE), nullptr, nullptr);
    };

    STARTUPINFOEXW startup{.StartupInfo = {}, .lpAttributeList = list};
    startup.StartupInfo.cb = sizeof startup;
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdInput = streams[0];
    startup.StartupInfo.hStdOutput = streams[1];
    startup.StartupInfo.hStdError = streams[2];
    PROCESS_INFORMATION started{};
    // The process is in the job from its first moment, so it cannot be left behind.
    require(set(PROC_THREAD_ATTRIBUTE_JOB_LIST, &new_job, 1) &&
                set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(), inherited.size()) &&
                CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr,
                               !inherited.empty(),
                               flags | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                               nullptr, folder.empty() ? nullptr : absolute(folder).c_str(),
                               &startup.StartupInfo, &started),
            failure);
    CloseHandle(started.hThread);
    process.reset(started.hProcess);
}

DWORD Job::exit_code() const {
    DWORD code = 0;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &code);
    return code;
}

}  // namespace chuhe::os
