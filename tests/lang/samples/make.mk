# it's continued \
here
CFLAGS += -DHASH=\#1
OUT := it's
define banner
	@echo $(1)
endef
all-tests: $(OUT) # done
	@echo $$#
