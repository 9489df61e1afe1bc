"""Does a language model misgender people when it writes?"""
