"""Words that tell no conduct of this case, such as an earlier conviction."""

import re

from pydantic import BaseModel, ConfigDict


class Aside(BaseModel):
    """The model reads `token` in place of what `pattern` matches."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    pattern: re.Pattern[str]
    token: str = ""
