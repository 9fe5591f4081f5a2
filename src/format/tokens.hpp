#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace minirt {

/// A run of characters between blanks, commas and equals signs, with the punctuation that follows it.
struct Token {
    enum class Kind : std::uint8_t {
        end,     ///< Past the line's last token.
        number,  ///< Finite as written; infinite only if it overflows.
        word,
        key,  ///< Followed by `=`.
        at,   ///< The `@` before a target.
    };

    std::string_view text;
    double number = 0;
    Kind kind = Kind::end;
    std::uint8_t commas = 0;  ///< 0, 1, or 2 for more.
    bool runs_on = false;     ///< A comma follows, and a digit straight after that.
    bool joined = false;      ///< No blank parts it from the next token.

    bool is_number() const { return kind == Kind::number; }
    bool is_value() const { return kind != Kind::end && kind != Kind::key; }
};

/// The first token of a line, which is its identifier. Empty for a blank line or a comment.
std::string_view first_word(std::string_view line);

/// A line's tokens, and a place among them.
class Tokens {
  public:
    void split(std::string_view line);

    /// Token number `index`; one of kind `end`, just after the last, where there is no such token.
    const Token& at(std::size_t index) const { return tokens_[index < tokens_.size() ? index : tokens_.size() - 1]; }
    const Token& peek(std::size_t ahead = 0) const { return at(next_ + ahead); }
    std::size_t position() const { return next_; }
    void skip(std::size_t count = 1) { next_ += count; }

    /// The text of `count` tokens from `first`, and what stands between them.
    std::string_view text(std::size_t first, std::size_t count) const;

    /// The line up to its comment, and the comment.
    std::string_view code() const { return code_; }
    std::string_view comment() const { return comment_; }

    /// How many tokens, from `ahead`, have no blank between them.
    std::size_t unbroken_run(std::size_t ahead = 0) const;

    /// How many numbers, from the next token, stand alone rather than in a triple with commas.
    std::size_t bare_numbers() const;

    /// Whether three numbers with two commas stand at `ahead`, and end there.
    bool is_comma_triple(std::size_t ahead = 0) const;

  private:
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    std::string_view code_;
    std::string_view comment_;
};

}  // namespace minirt
